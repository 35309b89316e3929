"""Tests in a real browser. As a package, it can close Chromium before other tests run."""
