"""A stand-in for an OpenAI-compatible server on loopback, and tiny models with random weights."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from prdual.nlp import encoder


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append({**body, "headers": dict(self.headers), "text": body["messages"][-1]["content"]})
        self.reply(*self.server.answer(self.server.calls[-1]))

    def reply(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class ChatServer(ThreadingHTTPServer):
    """It says yes unless the question holds a "not". A test may put another function in `answer`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls, self.models, self.answer = [], ["small"], self.usual
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @staticmethod
    def saying(text, chances=None):
        top = [{"token": token, "logprob": float(np.log(chance))} for token, chance in (chances or {}).items()]
        logprobs = {"content": [{**top[0], "top_logprobs": top}]} if top else None
        return 200, {"choices": [{"message": {"content": text}, "logprobs": logprobs}]}

    def usual(self, call):
        if " not " in call["text"]:
            return self.saying("No.", {"No": 0.9, "yes": 0.1})
        return self.saying("Yes", {"Yes": 0.6, " yes": 0.2, "No": 0.1, "The": 0.05})


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("PRDUAL_READER_KEY", raising=False)
    with ChatServer() as started:
        threading.Thread(target=started.serve_forever, args=(0.01,), daemon=True).start()
        yield started
        started.shutdown()


@pytest.fixture
def tiny_model(tmp_path):
    """Writes a BERT of one narrow layer, and gives its folder."""

    def write(head="BertForSequenceClassification", seed=0, without=None, **changes):
        folder, width, random = tmp_path / head, 8, np.random.default_rng(seed)
        folder.mkdir(exist_ok=True)
        attention = [f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
        dense = [f"bert.encoder.layer.0.{part}" for part in (*attention, "intermediate.dense", "output.dense")]
        norms = ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"]
        shapes = dict.fromkeys([*dense, "bert.pooler.dense"], (width, width))
        shapes |= {f"bert.{part}.LayerNorm": (width,) for part in norms}
        shapes |= dict.fromkeys(("classifier", "qa_outputs"), (2, width))
        for part, rows in (("word", 30522), ("position", 512), ("token_type", 2)):
            shapes[f"bert.embeddings.{part}_embeddings"] = rows, width
        tensors = {
            f"{name}.{part}": random.normal(0, 0.5, size).astype(np.float32)
            for name, shape in shapes.items()
            for part, size in (("weight", shape), ("bias", shape[:1]))
            if name != without
        }
        tensors |= {f"bert.{part}.LayerNorm.weight": np.ones(width, np.float32) for part in norms}
        save_file(tensors, folder / "model.safetensors")
        config = {"model_type": "bert", "architectures": [head], "id2label": {"0": "other", "1": "ENTAILMENT"}}
        config |= {"hidden_size": width, "num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}
        (folder / "config.json").write_text(json.dumps(config | changes))
        shutil.copy(encoder.fetch()[1], folder / "tokenizer.json")
        return folder

    return write
