"""Small pieces of the messages."""


def at(line: int | None) -> str:
    return "the procedure" if line is None else f"line {line}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def in_words(class_name: str) -> str:
    for noun in ("scaler", "imputer", "encoder", "vectorizer"):
        if class_name.lower().endswith(noun):
            return f"the {noun}"
    return class_name
