"""Sentences, mentions and names: the only place that loads a model."""

import os

# Only this, set before onnxruntime is imported, keeps it from reporting to its makers; its own switch comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
