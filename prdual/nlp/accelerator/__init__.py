"""Runs the standard spaCy pipelines on onnxruntime, which gives the same parses sooner."""
