"""Walks compound commands: groups, conditionals, loops and functions."""

from __future__ import annotations

from hookc_runtime.shell.walk.progress import Streams, Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.line import Command, Word
    from hookc_runtime.shell.syntax.tree import Node
    from hookc_runtime.shell.walk.expansion import Value
    from hookc_runtime.shell.walk.variables import Variables


def _subshell(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    return walker.sequence(node, variables.copy(), streams)


def _not(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    walker.sequence(node, variables, streams)
    return []


def _background(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    streams = streams.with_input(streams.feeders, streams.text)
    streams.forked = walker.line.has_background = True
    walker.sequence(node, variables.copy(), streams)
    return []


def _if(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    outcomes = []
    for index, child in enumerate(node.children):
        is_test = index % 2 == 0 and index + 1 < len(node.children)
        outcomes.append(variables if is_test else variables.copy())
        walker.visit(child, outcomes[-1], streams)
    for outcome in outcomes:
        variables.merge(outcome)
    return []


def _case(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    _words(walker, node, variables, streams)
    for child in node.children:
        branch = variables.copy()
        walker.visit(child, branch, streams)
        variables.merge(branch)
    return []


def _loop(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    items: list[Value] = [*_words(walker, node, variables, streams)]
    if node.name.upper() == node.name != "":
        walker.line.uncertainty = f"its loop sets {node.name}"  # it may be PATH, or the like
    for again in (True, True, False):
        inside = variables.copy()
        if node.name:
            inside.set(node.name, items or [None])
        for child in node.children:
            walker.visit(child, inside, streams)
            if child is not node.children[-1]:
                variables.merge(inside)
        gained = [name for name in variables.merge(inside) if name != node.name]
        if not gained or not again:
            break
        variables.make_unsure(gained)
    return []


def _test(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    _words(walker, node, variables, streams)
    walker.line.uncertainty = "it has a [[ ]] or (( )) test"
    if streams.redirects:
        walker.run([], variables, streams, walker.folder(variables))
    return []


def _function(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Command]:
    walker.line.uncertainty = "it defines a function"
    walker.may_end_early = True  # it may stand in for the command that seems to run
    walker.functions[node.name] = node.children[0]
    call(walker, node.name, None, variables.copy(), Streams())
    return []


def call(
    walker: Walk, name: str, words: list[Word] | None, variables: Variables, streams: Streams
) -> None:
    inside = variables.copy()
    inside.set_arguments(words)
    streams = streams.with_input(streams.feeders, streams.text)
    streams.forked = False
    walker.calling.append(name)
    walker.visit(walker.functions[name], inside, streams)
    walker.calling.pop()
    for number in "@123456789":
        inside.values[number] = variables.get(number)
    variables.merge(inside)


def _words(walker: Walk, node: Node, variables: Variables, streams: Streams) -> list[Word]:
    expanders = walker.expanders(node.words, variables, streams)
    words = [word for one in expanders for raw in node.words for word in one.words(raw)]
    walker.spend(sum(len(word.text) + 1 for word in words))
    if not all(word.known for word in words):
        walker.line.uncertainty = "a word in it is not known ahead"
    return words


VISITS = {
    "group": Walk.sequence,
    "subshell": _subshell,
    "not": _not,
    "background": _background,
    "if": _if,
    "case": _case,
    "for": _loop,
    "while": _loop,
    "test": _test,
    "function": _function,
}
