"""The host that serves the API and the pages over HTTP, to this computer or to many."""
