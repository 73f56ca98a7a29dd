"""What the application does, for every host: the server, the terminal and tests.

It is given a store, evaluators and a clock. It imports no web framework and starts no threads.
"""
