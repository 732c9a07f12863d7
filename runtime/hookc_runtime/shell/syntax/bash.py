"""Bash's grammar, in one pass and with no backtracking."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.syntax.tree import BadSyntax, Node, Part, RawWord, Redirect
from hookc_runtime.shell.syntax.words import BLANKS, Lexer, arithmetic, arithmetic_at

_KEYWORD = regex(
    r"(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc|time"
    r"|\{|\}|!|\[\[|\]\])(?![^ \t\n|&;()<>])"
).match
_REDIRECT = regex(r"([0-9]*|\{\w+\})(<<<|<<-|<<|<>|<&|>&|>>|>\||[<>](?!\())|&>>?").match
_ASSIGNMENT = regex(r"[A-Za-z_][A-Za-z0-9_]*(?:\[[^\]\s]*\])?\+?=").match
# Most words are one of these, and need no more than this: bare, "double" or 'single', then blanks.
_PLAIN_WORD = regex(
    r"""(([\w./:=@,+%^-]+)|"([^"\\$`]+)"|'([^']+)')(?![^ \t\n|&;])""" + BLANKS
).match
_AFTER_A_COMMAND = frozenset(("", "&&", "||", "| ", "; "))
_CLOSERS = frozenset(("then", "elif", "else", "fi", "do", "done", "esac", "}"))


def parse(source: str, depth: int = 0, in_place: bool = False) -> tuple[Node, str]:
    """The tree, and the syntax error if there is one. Past an error the tree is a guess."""
    parser = Parser(source, depth, in_place)
    try:
        return parser.whole(), ""
    except BadSyntax as error:
        sound = parser.top_level
        return Node("list", [*sound, *salvage(source[parser.sound_to :])]), str(error)


class Parser(Lexer):
    def __init__(self, source: str, depth: int = 0, in_place: bool = False) -> None:
        super().__init__(source, depth, in_place)
        self.top_level: list[Node] = []
        self.sound_to = 0

    def keyword(self) -> str:
        found = _KEYWORD(self.source, self.at)
        return found[0] if found else ""

    def accept(self, keyword: str) -> bool:
        return self.keyword() == keyword and self.take(keyword)

    def expect(self, keyword: str) -> None:
        if not self.accept(keyword):
            raise self.unexpected()

    def commands(self) -> Node:
        outermost = self.at == 0
        self.descend()
        found = self.top_level if outermost else []
        self.skip_lines()
        while not self._at_end_of_list():
            command = self._chain()
            ended = False
            if self.peek(2) not in (";;", ";&"):
                if self.take("&"):
                    command, ended = Node("background", [command]), True
                ended = ended or self.take(";") or self.peek() == "\n"
            found.append(command)
            self.skip_lines()
            if outermost:
                self.sound_to = self.at
            if not ended:
                break
        self.depth -= 1
        return Node("list", found)

    def _at_end_of_list(self) -> bool:
        return (
            self.peek() in ("", ")") or self.peek(2) in (";;", ";&") or self.keyword() in _CLOSERS
        )

    def _chain(self) -> Node:
        chain = Node("chain", [self._pipeline()])
        while self.peek(2) in ("&&", "||"):
            chain.operators.append(self.peek(2))
            self.at += 2
            self.skip_lines()
            chain.children.append(self._pipeline())
        return chain if chain.operators else chain.children[0]

    def _pipeline(self) -> Node:
        negated = False
        while self.keyword():
            if self.accept("!"):
                negated = True
            elif not self._take_time():
                break
            self.skip_blanks()
        stages = [self.command()]
        while self.peek(2) != "||" and (self.take("|&") or self.take("|")):
            self.skip_lines()
            stages.append(self.command())
        node = Node("pipe", stages) if len(stages) > 1 else stages[0]
        return Node("not", [node]) if negated else node

    def _take_time(self) -> bool:
        """Before a simple command `time` stays, and is taken off later like any wrapper."""
        if self.keyword() != "time":
            return False
        prefix = regex(r"time(?:[ \t]+-p\b)?[ \t]*").match(self.source, self.at)
        end = prefix.end() if prefix else self.at
        if _KEYWORD(self.source, end) or self.source.startswith("(", end):
            self.at = end
        return self.at == end

    def command(self) -> Node:
        if self.peek() != "(" and self.keyword() in ("", "time"):
            return self.simple()
        node = compound(self)
        self.skip_blanks()
        while self._redirect(node):
            self.skip_blanks()
        return node

    def simple(self) -> Node:
        node = Node("simple")
        start = end = self.at
        while True:
            plain = _PLAIN_WORD(self.source, self.at)
            if plain and (node.words or "=" not in plain[0]):
                part = Part("text", plain[2] or plain[3] or plain[4], not plain[2])
                node.words.append(RawWord([part], self.at if self.in_place else -1, True))
                end, self.at = plain.end(1), plain.end()
                continue
            if self.source[self.at : self.at + 2] in _AFTER_A_COMMAND:
                break
            if not self._redirect(node):
                assigns = not node.words and _ASSIGNMENT(self.source, self.at)
                word = self.word()
                if word is None:
                    break
                (node.assignments if assigns else node.words).append(word)
            end = self.at
            self.skip_blanks()
        if end == start:
            raise self.unexpected()
        if self.peek() == "(" and len(node.words) == 1 and not node.assignments:
            return function_body(self, self.source[start:end])
        if self.in_place:
            node.start, node.end = start, end
        return node

    def _redirect(self, node: Node) -> bool:
        found = _REDIRECT(self.source, self.at)
        if not found:
            return False
        self.at = found.end()
        self.skip_blanks()
        target = self.word()
        if target is None:
            raise self.unexpected()
        redirect = Redirect(found[1] or "", found[2] or found[0], target)
        if redirect.operator in ("<<", "<<-"):
            parts = target.parts
            delimiter = "".join(p.text if p.kind == "text" else p.source for p in parts)
            self.pending.append((redirect, delimiter, any(part.quoted for part in parts)))
            redirect.target = RawWord([Part("text", "", True)])
        node.redirects.append(redirect)
        return True


def compound(parser: Parser) -> Node:
    if parser.peek() == "(":
        return _parenthesised(parser)
    keyword = parser.keyword()
    if keyword not in _COMPOUND:
        raise parser.unexpected()
    parser.at += len(keyword)
    return _COMPOUND[keyword](parser)


def _body(parser: Parser) -> Node:
    found = parser.commands()
    if not found.children:
        raise parser.unexpected()
    return found


def _parenthesised(parser: Parser) -> Node:
    if arithmetic_at(parser, parser.at):
        node = Node("test")
        node.words.append(RawWord([arithmetic(parser)]))
        return node
    parser.at += 1
    node = Node("subshell", [_body(parser)])
    if not parser.take(")"):
        raise parser.unexpected()
    return node


def _group(parser: Parser) -> Node:
    node = Node("group", [_body(parser)])
    parser.expect("}")
    return node


def _if(parser: Parser) -> Node:
    node = Node("if")
    while not node.children or parser.accept("elif"):
        node.children.append(_body(parser))
        parser.expect("then")
        node.children.append(_body(parser))
    if parser.accept("else"):
        node.children.append(_body(parser))
    parser.expect("fi")
    return node


def _do(parser: Parser) -> Node:
    if parser.accept("{"):
        return _group(parser)
    parser.expect("do")
    body = _body(parser)
    parser.expect("done")
    return body


def _while(parser: Parser) -> Node:
    return Node("while", [_body(parser), _do(parser)])


def _required_word(parser: Parser) -> RawWord:
    parser.skip_blanks()
    word = parser.word()
    if word is None:
        raise parser.unexpected()
    parser.skip_blanks()
    return word


def _for(parser: Parser) -> Node:
    node = Node("for")
    parser.skip_blanks()
    if arithmetic_at(parser, parser.at):
        node.words.append(RawWord([arithmetic(parser)]))
    else:
        node.name = _required_word(parser).parts[0].text
        parser.skip_lines()
        if parser.accept("in"):
            parser.skip_blanks()
            while parser.peek() not in (";", "\n"):
                node.words.append(_required_word(parser))
        else:
            node.words.append(RawWord([Part("var", "@", True)]))
    parser.skip_blanks()
    parser.take(";")
    parser.skip_lines()
    node.children.append(_do(parser))
    return node


def _case(parser: Parser) -> Node:
    node = Node("case")
    node.words.append(_required_word(parser))
    parser.skip_lines()
    parser.expect("in")
    parser.skip_lines()
    while not parser.accept("esac"):
        parser.take("(")
        node.words.append(_required_word(parser))
        while parser.take("|"):
            node.words.append(_required_word(parser))
        if not parser.take(")"):
            raise parser.unexpected()
        node.children.append(parser.commands())
        if not (parser.take(";;&") or parser.take(";;") or parser.take(";&")):
            parser.expect("esac")
            break
        parser.skip_lines()
    return node


def _test(parser: Parser) -> Node:
    node = Node("test")
    parser.skip_lines()
    while not parser.accept("]]"):
        word = parser.word()
        if word is not None:
            node.words.append(word)
        elif parser.peek() in ("", ";"):
            raise parser.unexpected()
        else:
            parser.at += 1  # an operator: ( ) < > & |
        parser.skip_lines()
    return node


def _function(parser: Parser) -> Node:
    return function_body(parser, _required_word(parser).parts[0].text)


def function_body(parser: Parser, name: str) -> Node:
    brackets = regex(r"\([ \t]*\)").match(parser.source, parser.at)
    parser.at = brackets.end() if brackets else parser.at
    parser.skip_lines()
    if parser.keyword() not in _COMPOUND and not (brackets and parser.peek() == "("):
        raise parser.unexpected()
    node = Node("function", [_nested_command(parser)])
    node.name = name
    return node


def _coprocess(parser: Parser) -> Node:
    parser.skip_blanks()
    name = regex(r"\w+[ \t]+(?=[{(])").match(parser.source, parser.at)
    parser.at = name.end() if name else parser.at
    return Node("background", [_nested_command(parser)])


def _nested_command(parser: Parser) -> Node:
    parser.descend()
    node = parser.command()
    parser.depth -= 1
    return node


_COMPOUND = {
    "{": _group,
    "if": _if,
    "while": _while,
    "until": _while,
    "for": _for,
    "select": _for,
    "case": _case,
    "[[": _test,
    "function": _function,
    "coproc": _coprocess,
}


def salvage(text: str) -> list[Node]:
    """Splits on separators and blanks, ignoring quotes: more may be found than would run."""
    found = []
    for piece in regex(r"[;&|\n()`]").split(regex(r"\\\n|['\"\\]").sub("", text)):
        try:
            parser = Parser(piece.replace("<<", " ").rstrip("$<> "))
            parser.skip_blanks()
            while parser.keyword():
                parser.accept(parser.keyword())
                parser.skip_blanks()
            if parser.peek():
                found.append(parser.simple())
        except BadSyntax:
            found.append(Node("simple"))
            found[-1].words = [RawWord([Part("text", word)]) for word in piece.split()]
    return found
