"""A model's words as plain text. Only marks that can be nothing but markup are taken out."""

import re

_MARKUP = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        ("[\0\ud800-\udfff]", ""),  # no database stores these
        (r"(?s)\A\s*<think>.*?(?:</think>|\Z)", ""),
        (r"^```\w*$\n?", ""),
        (r"^#{2,6} +(?=\S)", ""),
        (r"^( *)\* +(?=\S)", r"\1• "),
        (r"(?<![A-Za-z\d*])\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?![A-Za-z\d*])", r"\1"),
        (r"(?<![\w`])`([^`\n]+)`(?![\w`])", r"\1"),
        (r"\[([^\[\]\n]+)\]\((https?://[^\s()]+)\)", r"\1 (\2)"),
    )
]


def plain(text: str) -> str:
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text.strip()


def json_object(text: str) -> str:
    """Without the thoughts, fences or words that a model puts around it. Empty if there is none."""
    text = plain(text)
    return text[text.find("{") : text.rfind("}") + 1] if "{" in text else ""
