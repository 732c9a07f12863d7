"""Bash's grammar, in one pass and with no backtracking."""

from __future__ import annotations

from hookc_runtime.regex import regex
from hookc_runtime.shell.lexer import Lexer
from hookc_runtime.shell.syntax import BadSyntax, Node, Part, RawWord, Redirect

_KEYWORD = regex(
    r"(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc|time"
    r"|\{|\}|!|\[\[|\]\])(?![^ \t\n|&;()<>])"
).match
_REDIRECT = regex(r"([0-9]*|\{\w+\})(<<<|<<-|<<|<>|<&|>&|>>|>\||[<>](?!\())|&>>?").match
_ASSIGNMENT = regex(r"[A-Za-z_][A-Za-z0-9_]*(?:\[[^\]\s]*\])?\+?=").match
_CLOSERS = frozenset(("then", "elif", "else", "fi", "do", "done", "esac", "}"))


def parse(source: str, depth: int = 0, in_place: bool = False) -> tuple[Node, str]:
    """The tree, and the syntax error if there is one. Past an error the tree is a guess."""
    parser = Parser(source, depth, in_place)
    try:
        return parser.whole(), ""
    except BadSyntax as error:
        sound = parser.top_level
        return Node("list", [*sound, *_salvage(source[parser.sound_to :])]), str(error)


def _salvage(text: str) -> list[Node]:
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

    def _body(self) -> Node:
        found = self.commands()
        if not found.children:
            raise self.unexpected()
        return found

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
        while True:
            if self.accept("!"):
                negated = True
            elif not self._take_time():
                break
            self.skip_blanks()
        stages = [self._command()]
        while self.peek(2) != "||" and (self.take("|&") or self.take("|")):
            self.skip_lines()
            stages.append(self._command())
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

    def _command(self) -> Node:
        keyword = self.keyword()
        if self.peek() == "(":
            node = self._parenthesised()
        elif keyword in ("", "time"):
            return self.simple()
        elif keyword in _COMPOUND:
            self.at += len(keyword)
            node = _COMPOUND[keyword](self)
        else:
            raise self.unexpected()
        self.skip_blanks()
        while self._redirect(node):
            self.skip_blanks()
        return node

    def simple(self) -> Node:
        node = Node("simple")
        start = end = self.at
        while True:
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
            return self._function_body(self.source[start:end])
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

    def _parenthesised(self) -> Node:
        if self.arithmetic_at(self.at):
            node = Node("test")
            node.words.append(RawWord([self.arithmetic()]))
            return node
        self.at += 1
        node = Node("subshell", [self._body()])
        if not self.take(")"):
            raise self.unexpected()
        return node

    def _group(self) -> Node:
        node = Node("group", [self._body()])
        self.expect("}")
        return node

    def _if(self) -> Node:
        node = Node("if")
        while not node.children or self.accept("elif"):
            node.children.append(self._body())
            self.expect("then")
            node.children.append(self._body())
        if self.accept("else"):
            node.children.append(self._body())
        self.expect("fi")
        return node

    def _do(self) -> Node:
        if self.accept("{"):
            return self._group()
        self.expect("do")
        body = self._body()
        self.expect("done")
        return body

    def _while(self) -> Node:
        return Node("while", [self._body(), self._do()])

    def _required_word(self) -> RawWord:
        self.skip_blanks()
        word = self.word()
        if word is None:
            raise self.unexpected()
        self.skip_blanks()
        return word

    def _for(self) -> Node:
        node = Node("for")
        self.skip_blanks()
        if self.arithmetic_at(self.at):
            node.words.append(RawWord([self.arithmetic()]))
        else:
            node.name = self._required_word().parts[0].text
            self.skip_lines()
            if self.accept("in"):
                self.skip_blanks()
                while self.peek() not in (";", "\n"):
                    node.words.append(self._required_word())
            else:
                node.words.append(RawWord([Part("var", "@", True)]))
        self.skip_blanks()
        self.take(";")
        self.skip_lines()
        node.children.append(self._do())
        return node

    def _case(self) -> Node:
        node = Node("case")
        node.words.append(self._required_word())
        self.skip_lines()
        self.expect("in")
        self.skip_lines()
        while not self.accept("esac"):
            self.take("(")
            node.words.append(self._required_word())
            while self.take("|"):
                node.words.append(self._required_word())
            if not self.take(")"):
                raise self.unexpected()
            node.children.append(self.commands())
            if not (self.take(";;&") or self.take(";;") or self.take(";&")):
                self.expect("esac")
                break
            self.skip_lines()
        return node

    def _test(self) -> Node:
        node = Node("test")
        self.skip_lines()
        while not self.accept("]]"):
            word = self.word()
            if word is not None:
                node.words.append(word)
            elif self.peek() in ("", ";"):
                raise self.unexpected()
            else:
                self.at += 1  # an operator: ( ) < > & |
            self.skip_lines()
        return node

    def _function(self) -> Node:
        return self._function_body(self._required_word().parts[0].text)

    def _function_body(self, name: str) -> Node:
        brackets = regex(r"\([ \t]*\)").match(self.source, self.at)
        self.at = brackets.end() if brackets else self.at
        self.skip_lines()
        if self.keyword() not in _COMPOUND and not (brackets and self.peek() == "("):
            raise self.unexpected()
        node = Node("function", [self._nested_command()])
        node.name = name
        return node

    def _coprocess(self) -> Node:
        self.skip_blanks()
        name = regex(r"\w+[ \t]+(?=[{(])").match(self.source, self.at)
        self.at = name.end() if name else self.at
        return Node("background", [self._nested_command()])

    def _nested_command(self) -> Node:
        self.descend()
        node = self._command()
        self.depth -= 1
        return node


_COMPOUND = {
    "{": Parser._group,
    "if": Parser._if,
    "while": Parser._while,
    "until": Parser._while,
    "for": Parser._for,
    "select": Parser._for,
    "case": Parser._case,
    "[[": Parser._test,
    "function": Parser._function,
    "coproc": Parser._coprocess,
}
