"""All compiled code.

Kernels check nothing, so callers must pass valid boards and a `workspace`.
"""
