"""The tests in a file's text, by the look of their lines."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

# A line that starts a test and names it.
_NAMED = (
    r"\s*(?:async )?def (test\w*)"
    r"|\s*(?:it|test|specify|scenario|Deno\.test|t\.Run)(?:\.\w+)*(?:\(.*\))?[( ]"
    r"\s*[\"'`](.*?)[\"'`]\s*(?:[,){]|do\b|$)"
    r"|func (?:\(.*\) )?((?:Test|Fuzz|Example)\w*)\("
    r"|\s*(?:public )?function (test\w*)"
)
# A line that marks the function after it as a test.
_MARK = (
    r"\s*(?:#\[(?:(?:\w+::)?test|rstest|Test)\b|/?\*+ *@test\b"
    r"|@(?:Test|ParameterizedTest|RepeatedTest)\b"
    r"|\[(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b)"
)
_FUNCTION = r"(?:^|\s)(?:fn|fun|function|void|Task|def) +(?:`([^`]+)`|(\w+))"
_ASSERTION = (
    r"(?<![\w.])(?:self\.|t\.|Assertions\.)?(?:assert|refute|expect)\w*[ (.!<]"
    r"|(?:->|::)(?:assert|expect)|pytest\.raises|\b(?:Assert|require)\.\w|\b[tb]\.(?:Error|Fatal|Fail)"
    r"|\.[sS]hould\b| should[A-Z]|\.must_|\.assert_\w+\(|\bis_expected\b|\bverify\("
)
_COMMENT = r"\s*(?://|#(?!\[)|\*|/\*)"


class TestCase:
    def __init__(self, name: str, number: int, indent: int) -> None:
        self.name, self.number, self.indent = name, number, indent
        self.lines: list[str] = []  # of its body, less comments and blank ones

    @property
    def assertions(self) -> list[str]:
        return [line for line in self.lines if is_assertion(line)]


def is_assertion(line: str) -> bool:
    return regex(_ASSERTION).search(line) is not None and not is_comment(line)


def is_comment(line: str) -> bool:
    return regex(_COMMENT).match(line) is not None


def tests_in(text: str, hidden: set[int]) -> tuple[list[TestCase], list[str]]:
    """The tests, and the lines that are in none. `hidden` has the numbers of lines to pass over."""
    tests: list[TestCase] = []
    outside: list[str] = []
    inside: list[TestCase] = []
    is_marked = False
    for number, line in enumerate(text.splitlines(), 1):
        line = line[:1000]
        bare, is_mark = line.strip(), regex(_MARK).match(line)
        if not bare or number in hidden or (is_comment(line) and not is_mark):
            continue
        indent = len(line) - len(line.lstrip())
        while inside and indent <= inside[-1].indent and bare[0] not in ")]{`\"'":
            inside.pop()
        is_marked = is_marked or bool(is_mark)
        named = regex(_NAMED).match(line) or (is_marked and regex(_FUNCTION).search(line))
        if named:
            tests.append(TestCase(next(filter(None, named.groups()), ""), number, indent))
            inside.append(tests[-1])
            is_marked, bare = False, line[named.end() :].strip()
        for test in inside:
            test.lines.append(bare)
        if not inside:
            outside.append(bare)
    return tests, outside
