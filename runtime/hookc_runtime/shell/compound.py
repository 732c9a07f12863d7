"""The rest of bash's grammar: compound commands, and lines that do not parse."""

from __future__ import annotations

from hookc_runtime.regex import regex
from hookc_runtime.shell.dollars import arithmetic, arithmetic_at
from hookc_runtime.shell.parser import Parser
from hookc_runtime.shell.syntax import BadSyntax, Node, Part, RawWord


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
