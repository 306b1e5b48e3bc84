"""The default method, dual-plus. `loop.py` has the whole way from seeds to a graph, and `inference.py` scores one."""
