"""Dependency labels by what they mean, in the schemes of spaCy's pipelines: ClearNLP, TIGER and Universal."""

SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "sb"})
OBJECTS = frozenset({"dobj", "obj", "oa"})
CONJUNCTS = frozenset({"conj", "cj", "cd"})
APPOSITIONS = frozenset({"appos", "app"})
PREPOSITIONS = frozenset({"prep", "dative", "mo", "op", "mnr", "pg"})
COMPLEMENT_CLAUSES = frozenset({"ccomp", "xcomp", "acl", "oc", "csubj", "re"})
