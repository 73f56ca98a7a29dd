"""What the API sends: the service's values as models that become JSON."""
