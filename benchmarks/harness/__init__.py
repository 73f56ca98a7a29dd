"""What the benchmarks and the tests share: servers, crowds, browsers and outside data."""
