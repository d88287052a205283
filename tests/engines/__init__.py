"""The page in WebKit and Firefox, which `tests/run engines` drives with Selenium."""
