"""Timing in a real pty. Run: python -m benchmarks"""
