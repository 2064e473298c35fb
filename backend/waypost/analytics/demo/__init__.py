"""A made-up organisation's links and clicks, for newcomers, screenshots and benchmarks."""
