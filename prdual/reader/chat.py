"""Asks a chat model one question of yes or no. The client retries with backoff, and heeds Retry-After."""

import math
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openai
from openai.types.chat.chat_completion import Choice

from prdual.errors import ModelError, UsageError
from prdual.reader.address import KEY_VARIABLE, Address

PROMPT = (
    "Text: {passage}\n\nClaim: {hypothesis}\n\n"
    "Does the text state or clearly imply the claim? Answer with one word, yes or no."
)
EXAMPLES = (
    ("Ines locked the gate at dusk.", "The gate was locked.", "yes"),
    ("Omar nearly missed the train.", "Omar missed the train.", "no"),
)
"""Without them, a small model repeats the text in place of answering."""
TRIAL = "The door is open.", "The door is open."
"""Asked first, so that a wrong key or model shows before any of the user's text is sent."""
_SHORT = {"max_tokens": 4, "temperature": 0}
OPTIONS: tuple[dict[str, Any], ...] = (_SHORT | {"logprobs": True, "top_logprobs": 5}, _SHORT, {})
"""Best first. Some servers refuse log-probabilities, and a model that reasons refuses or outruns a short reply."""
PLAIN_ODDS, LIMIT = 4.0, 8.0
"""The log odds of a bare yes, and the most that any answer gets."""
RETRIES, SECONDS = 6, 120
_VERDICT = re.compile(r"\W*(?:answer\W+)?(yes|no)\b", re.IGNORECASE)
_SHOWN = 300


class Chat:
    def __init__(self, address: Address) -> None:
        self.address, self._key = address, os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY_VARIABLE} holds a character that no key has. Set it again.")
        self._options: dict[str, Any] | None = None
        self._failure: ModelError | None = None
        self._lock = threading.Lock()

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Text goes to the address alone: not where it redirects to, nor through a proxy if it is on this machine."""
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not self.address.is_loopback)
        # The client would otherwise send this server what the environment holds for OpenAI.
        custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        unwanted = ("OpenAI-Organization", "OpenAI-Project", *custom)
        headers: dict[str, Any] = {name: openai.omit for name in unwanted if name.lower() not in ("", "authorization")}
        headers["Authorization"] = f"Bearer {self._key or 'none'}"
        self._client = openai.OpenAI(
            base_url=self.address.url,
            api_key=self._key or "none",
            default_headers=headers,
            max_retries=RETRIES,
            timeout=openai.Timeout(SECONDS, connect=10),
            http_client=http,
        )
        self._failure = None
        with self._client:
            yield

    def models(self) -> list[str]:
        with self.connected(), self._explained():
            return sorted(model.id for model in self._client.with_options(max_retries=1).models.list().data)

    def entailment(self, passage: str, hypothesis: str) -> float:
        """The log odds of a yes, or NaN. Several threads may ask at once, and after one has failed, none does."""
        with self._lock, self._explained():
            if self._options is None:
                self._options = self._working_options()
        with self._explained():
            return log_odds(self._reply(passage, hypothesis, self._options))

    def _working_options(self) -> dict[str, Any]:
        for options in OPTIONS:
            try:
                if not math.isnan(log_odds(self._reply(*TRIAL, options))):
                    return options
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                if options is OPTIONS[-1]:
                    raise
        raise ModelError(
            f"{self.address.setting} answers neither yes nor no. Choose a model that follows instructions."
        )

    def _reply(self, passage: str, hypothesis: str, options: dict[str, Any]) -> Choice:
        messages: list[Any] = []
        for text, claim, answer in (*EXAMPLES, (passage, hypothesis, "")):
            messages.append({"role": "user", "content": PROMPT.format(passage=text, hypothesis=claim)})
            messages += [{"role": "assistant", "content": answer}] * bool(answer)
        reply = self._client.chat.completions.create(model=self.address.model, messages=messages, **options)
        choice: Choice = reply.choices[0]
        return choice

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._failure:
            raise self._failure
        try:
            yield
        except ModelError as error:
            self._failure = error
            raise
        # The client does not check the shape of a reply.
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
            self._failure = ModelError(f"The reader's server {self.address.url} {self._problem(error)}")
            raise self._failure from None

    def _problem(self, error: Exception) -> str:
        again = "A workspace keeps the answers so far, so run the command again"
        if isinstance(error, openai.APIConnectionError):
            return f"does not answer ({type(error.__cause__).__name__}). {again} once it is up."
        if not isinstance(error, openai.APIStatusError):
            return "does not reply as OpenAI's chat API does. Check the address, which usually ends in /v1."
        status, body = error.status_code, error.body
        said = str((body.get("message", body) if isinstance(body, dict) else body) or "")
        said = " ".join((said.replace(self._key, "…") if self._key else said).split())[:_SHOWN]
        if status in (401, 403):
            remedy = f"Check the key in {KEY_VARIABLE}."
        elif status == 429 or status >= 500:
            remedy = f"{again} later, perhaps with PRDUAL_READER_CALLS=1."
        elif status < 400:
            remedy = "prdual follows no redirect, so give the final address."
        else:
            remedy = "Check the address, and the model's name after its #."
        return f'answered {status}: "{said}". {remedy}'


def log_odds(choice: Choice) -> float:
    """From the first token's log-probabilities where they have a yes or a no, and otherwise from the reply's words."""
    tokens = (choice.logprobs and choice.logprobs.content) or []
    text = (choice.message.content or "").rpartition("</think>")[2]
    if not (verdict := _VERDICT.match(text)):
        return math.nan
    worded = next((token for token in tokens if re.search(r"\w", token.token)), None)
    others = (worded.top_logprobs if worded and _word(worded.token) == verdict[1].lower() else None) or []
    yes, no = (sum(math.exp(own.logprob) for own in others if _word(own.token) == word) for word in ("yes", "no"))
    if len(others) < 2 or not (yes or no):
        return PLAIN_ODDS if verdict[1].lower() == "yes" else -PLAIN_ODDS
    # A word that is not listed is at most as likely as the last that is.
    least = max(math.exp(min(own.logprob for own in others)), 1e-12)
    return min(max(math.log((yes or least) / (no or least)), -LIMIT), LIMIT)


def _word(token: str) -> str:
    return re.sub(r"\W", "", token).lower()
