"""The browser tests fail when they should."""

import sys

import pytest

from tests.browser import chromium


def test_a_chromium_setting_that_names_no_program_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "missing"))
    with pytest.raises(chromium.NoChromium, match="not a program"):
        chromium.find("")


def test_a_failed_installation_is_an_error_that_quotes_the_installer(monkeypatch, tmp_path):
    monkeypatch.setattr(chromium, "find", lambda _: None)
    monkeypatch.setattr(chromium, "installers", lambda: [[[sys.executable, "-c", "exit('no ' + 'network')"]]])
    with pytest.raises(chromium.NoChromium, match=r"(?s)no network.*set CHROMIUM"):
        chromium.find_or_install("", tmp_path / "lock")


def test_a_breach_of_the_content_security_policy_counts_as_a_fault(room):
    phone = room.device().open("/")
    with phone.page.expect_console_message():
        phone.page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in phone.faults.pop()
