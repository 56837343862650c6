"""Finds functions and calls in C source, without preprocessing it."""

import re
from dataclasses import dataclass
from typing import Iterator, List

# Comments, literals and preprocessor lines, none of which holds code that we patch.
_NOT_CODE = re.compile(
    r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
    r"|^[ \t]*#(?:\\\n|/\*.*?\*/|[^\n])*",
    re.S | re.M,
)
_CALL = re.compile(r"([A-Za-z_]\w*|[)\]])\s*\(")
_ARGUMENT = re.compile(r"\s*(\w+(?:->\w+)*)\s*[,)]")
_DECLARED = re.compile(r"(?:\w\s+|\(\s*\*\s*|,\s*)(\w+)\s*(?=[;,=)])")
_KEYWORDS = {"if", "for", "while", "switch", "return", "sizeof", "else"}
_CAST = re.compile(r"\([\w\s]+\**\s*\)")
_PAIRS = {"(": ")", "{": "}", "[": "]"}


@dataclass(frozen=True)
class Call:
    """A call expression, which is source[start:end]."""

    name: str  # of the function, or of the member or variable that points to it
    callee: str  # all that stands before the arguments, without spaces
    start: int
    end: int
    arguments: int  # where their opening parenthesis stands
    indirect: bool  # whether it goes through a pointer
    first_argument: str  # empty unless it is a variable or a member


@dataclass(frozen=True)
class Function:
    """A definition, whose body runs from the brace at `open` to the one at `close`."""

    name: str
    parameters: str
    open: int
    close: int


class Source:
    """One file. `code` is its text with all that is not code blanked, at the same offsets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code = _NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found.group()), text)
        self._aliases = set(re.findall(r"(?m)^#\s*define\s+(\w+)[ \t].*->", text))

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def closing(self, offset: int) -> int:
        """The offset of the bracket that closes the one at `offset`."""
        opener = self.code[offset]
        depth = 0
        brackets = re.compile(f"[{re.escape(opener + _PAIRS[opener])}]")
        for found in brackets.finditer(self.code, offset):
            depth += 1 if found.group() == opener else -1
            if depth == 0:
                return found.start()
        raise ValueError(f"line {self.line(offset)}: '{opener}' is never closed")

    def _opening(self, offset: int) -> int:
        closer = self.code[offset]
        opener = "(" if closer == ")" else "["
        depth = 0
        for at in range(offset, -1, -1):
            depth += (self.code[at] == closer) - (self.code[at] == opener)
            if depth == 0:
                return at
        raise ValueError(f"line {self.line(offset)}: '{closer}' is never opened")

    def _before(self, offset: int) -> int:
        """The offset of the last character of code before `offset`."""
        offset -= 1
        while offset > 0 and self.code[offset].isspace():
            offset -= 1
        return offset

    def _word_start(self, end: int) -> int:
        while end > 0 and (self.code[end - 1].isalnum() or self.code[end - 1] == "_"):
            end -= 1
        return end

    def functions(self) -> List[Function]:
        result = []
        brace = self.code.find("{")
        while brace >= 0:
            close = self.closing(brace)
            last = self._before(brace)
            if self.code[last] == ")":
                first = self._opening(last)
                end = self._before(first) + 1
                name = self.code[self._word_start(end):end]
                result.append(Function(name, self.code[first + 1:last], brace, close))
            brace = self.code.find("{", close)
        return result

    def _callee_start(self, last: int) -> int:
        """Where the postfix expression begins whose last character is at `last`."""
        if self.code[last] == "]":
            return self._callee_start(self._before(self._opening(last)))
        start = self._opening(last) if self.code[last] == ")" else self._word_start(last + 1)
        before = self._before(start)
        if self.code[before] == ".":
            return self._callee_start(self._before(before))
        if self.code[before - 1:before + 1] == "->":
            return self._callee_start(self._before(before - 1))
        word = self.code[self._word_start(before + 1):before + 1]
        if self.code[last] == ")" and word and word not in _KEYWORDS:
            return before + 1 - len(word)
        return start

    def calls(self, function: Function) -> Iterator[Call]:
        scope = f"{function.parameters},{self.code[function.open:function.close]}"
        variables = set(_DECLARED.findall(scope)) | self._aliases
        for found in _CALL.finditer(self.code, function.open, function.close):
            start = self._callee_start(found.end(1) - 1)
            callee = re.sub(r"\s", "", self.code[start:found.end(1)])
            before = self._before(start) + 1
            condition = self.code[self._word_start(before):before] in ("if", "for", "while")
            if callee in _KEYWORDS or condition or _CAST.fullmatch(callee):
                continue
            names = re.findall(r"[A-Za-z_]\w*", re.sub(r"\[.*?\]", "", callee))
            if names:
                indirect = callee != names[-1] or callee in variables
                first = _ARGUMENT.match(self.code, found.end())
                yield Call(names[-1], callee, start, self.closing(found.end() - 1) + 1,
                           found.end() - 1, indirect, first[1] if first else "")
