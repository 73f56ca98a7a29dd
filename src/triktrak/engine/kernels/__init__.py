"""All compiled code. Kernels check nothing: callers pass valid boards and a `workspace`."""
