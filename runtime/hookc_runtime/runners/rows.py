"""What hookc knows of each test runner. Every expression is read with the flag MULTILINE."""

from __future__ import annotations


class Runner:
    """A row overrides what applies to it."""

    starts: tuple[str, ...] = ()  # the first words of its command
    settings: tuple[str, ...] = ()  # the manifests, lock files and settings that bear on all tests

    # Its output
    summary = ""
    passed = failed = ""  # in the summary. Each match counts its number, or else as one
    is_summary_last = True  # if not, each package has one, and a run that is killed looks whole
    # One failed test. Its groups: name, and any of file, why, test (by which it is selected) and
    # title (by which `details` has more of the why).
    failure = ""
    details = ""  # title and why
    section = ""  # the line that names the file of the failures after it
    is_section_named_last = False  # it follows them
    frames = r"(?!)"  # the lines of a why that show where it failed, and not how
    stopped = r"(?!)"  # it gave up before the last test
    trouble = r"(?!)"  # it fails for something other than a test
    is_report_whole = True  # its JUnit report also has the files that did not load

    # Its options
    for_output = r"(?!)"  # they change only what is printed
    for_output_with_value = r"(?!)"
    to_the_end: tuple[str, ...] = ()  # they make it go on after a failure
    related = ""  # the word that makes it run the tests which import the files given
    select = ""  # runs the tests of that name. A value follows
    select_as = "{}"  # that value
    select_between = ""  # between the names in it. With none, the option is repeated
    file_as = ""  # how a test file is given: "path", "expression", or "" for not at all


_PYTHON = (
    "{pyproject.toml,setup.cfg,setup.py,pytest.ini,tox.ini,requirements*.txt}",
    "{uv,poetry,pdm,Pipfile}.lock",
)
_NODE = (
    "{package.json,package-lock.json,pnpm-*.yaml,yarn.lock,bun.lock*,tsconfig*.json}",
    "{{vitest,vite,jest,babel}.{config,workspace}.*,.babelrc*,.swcrc,bunfig.toml,*.snap}",
)


class Pytest(Runner):
    starts, settings = ("pytest", "py.test"), _PYTHON
    summary = r"^(?:=+ )?(?:\d+ \w+(?: \w+)?(?:, )?|no tests ran)+ in \d[\d.]*s\b.*"
    passed, failed = r"(\d+) passed", r"(\d+) (?:failed|error)"
    failure = (
        r"^(?:FAILED|ERROR) (?P<name>(?P<file>[^\s:]+\.\w+)"
        r"(?:::(?P<title>(?:[\w.]+::)*(?P<test>\w+)[\w.]*(?:\[.*?\])?))?)(?: - (?P<why>.*))?$"
    )
    details = (
        r"^_+ (?:ERROR (?:at \w+ of|collecting) )?(?P<title>[^_\s].*?) _+\n"
        r"(?P<why>(?:(?!_+ [^_\s].* _+$|[=-]{3,} \w).*\n)*)"
    )
    frames = r"^(?!E ).*"
    stopped = r"^!+ (?:Interrupted|stopping after|KeyboardInterrupt|_pytest\.outcomes\.Exit|xdist)"
    trouble = r"^(?:FAIL Required test coverage|ERROR: Coverage failure|INTERNALERROR)"
    for_output = r"-[qvsl]+|-r\w+|--(?:quiet|verbose|no-header|no-summary|disable-warnings)"
    for_output_with_value = r"--(?:tb|color|durations|junit-?xml|show-capture|capture)"
    to_the_end = ("--maxfail=0", "--continue-on-collection-errors")
    select, select_between, file_as = "-k", " or ", "path"


class Unittest(Runner):
    starts, settings = ("unittest discover", "unittest"), _PYTHON
    summary = r"^Ran \d+ tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN)\b.*"
    passed = r"^Ran (\d+) (?!.*\n\nOK \(skipped=\1\))"
    failed = r"(?:\(|, )(?:failures|errors|unexpected successes)=(\d+)"
    failure = (
        r"^={70}\n(?:FAIL|ERROR): (?P<name>(?P<test>test\w*)?.*)\n(?:.*\n)??-{70}\n"
        r"(?P<why>(?:(?![=-]{70}$).*\n)*)"
    )
    frames = r"^(?:Traceback |  File .*\n?(?:    .*\n?)*).*"
    for_output = r"-[qvb]+|--(?:quiet|verbose|buffer|locals)"
    select = "-k"


class Vitest(Runner):
    starts, settings = ("vitest run", "vitest"), _NODE
    summary = (
        r"^ *Test Files .*\n *Tests .*\n(?:.*Errors .*\n)* *Start at .*\n *Duration .*"
        r"|^No test files found, exiting.*"
    )
    passed, failed = r"Tests .*?(\d+) passed", r"(?:Tests|Errors) +(\d+) (?:failed|error)"
    failure = (
        r"^(?: FAIL +(?:\|[^|\n]+\| +|[^\s>][^>\n]{0,60}?  +)?"  # a project, plain or in colour
        r"|⎯+ (?=Unhandled (?:Error|Rejection) |Uncaught ))"
        r"(?P<name>(?:(?P<file>\S+\.\w+)(?: > (?:.* > )?(?P<test>.*))?|[A-Z]\w+ \w+))"
        r"(?: \[ .*| ⎯+)?\n"
        r"(?=(?: FAIL .*\n)*(?P<why>(?:(?!⎯| *Test Files ).*\n)*))"
    )
    frames = r"^ *(?:❯ |\d* *\||at |This error originated|The latest test).*"
    trouble = r"^(?: *Test Files .*failed|ERROR: Coverage)"
    for_output = r"--(?:run|silent|no-color|color|watch=false|no-watch|passWithNoTests)"
    for_output_with_value = r"--(?:reporter|outputFile[.\w]*)"
    to_the_end, related = ("--bail=0",), "related"
    select, select_between, file_as = "-t", "|", "path"


class Jest(Runner):
    starts, settings = ("jest",), _NODE
    summary = r"^Test Suites: .*\nTests: .*\nSnapshots: .*\nTime: .*|^No tests found, exiting.*"
    passed, failed = r"Tests: .*?(\d+) passed", r"Tests: +(\d+) failed"
    section = r"^ ?(?:PASS|FAIL) +(?:\S+ )??(?P<file>\S+\.\w+)(?: \(.*\))?$"
    failure = (
        r"^  ● (?!Console$)(?P<name>Test suite failed to run|(?:.* › )?(?P<test>.*))\n"
        r"(?P<why>(?:(?:    .*)?\n)*)"
    )
    frames = r"^ *(?:>? *\d* *\||at ).*"
    stopped = r"^Test Suites: .*\d+ of \d+ total"
    trouble = r"^(?:Test Suites: .*failed|Jest: .*threshold)"
    is_report_whole = False
    for_output = r"--(?:silent|verbose|no-colors?|colors?|noStackTrace|passWithNoTests|ci)"
    to_the_end, related = ("--bail=0",), "--findRelatedTests"
    select, select_between, file_as = "-t", "|", "expression"


class Node(Runner):
    """It prints TAP into a pipe, and from version 23 on its `spec` form."""

    starts, settings = ("node --test",), _NODE
    summary = r"^[#ℹ] tests \d+\n(?:[#ℹ] \w+ \d+\n)+[#ℹ] duration_ms .*"
    passed, failed = r"pass (\d+)", r"(?:fail|cancelled) (\d+)"
    failure = (
        r"^(?=(?: *not ok .*\n(?:.*\n){1,3}? *location: '|test at )(?P<file>.*?):\d+:\d+'?$)"
        r"(?: *not ok \d+ - |test at .*\n✖ )(?P<name>.*?)(?: \([\d.]+ms\))?\n"
        r"(?!(?:.*\n){1,5}? *failureType: 'subtestsFailed')"
        r"(?P<why>(?:(?! *\.\.\.$)(?: .*)?\n)*)"
    )
    frames = r"^ *(?:(?:duration_ms|location):.*|at .*|stack: \|-(?s:.*))"
    for_output_with_value = r"--test-reporter(?:-destination)?"
    file_as = "path"


class Bun(Runner):
    starts, settings = ("bun test",), _NODE
    summary = (
        r"^ *\d+ pass\n(?: *\d+ .*\n|snapshots: .*\n)+Ran \d+ tests? across .*|^No tests found!"
    )
    passed, failed = r"(\d+) pass", r"(\d+) fail"
    section = r"^(?:::group::)?(?P<file>\S+\.[cm]?[jt]sx?):$|^\d+ tests? (?:failed|skipped):$"
    failure = (
        r"(?:\A|^\(\w+\) .*\n)(?=(?P<why>(?:(?!\(\w+\) ).*\n)*)"
        r"\(fail\) (?P<name>(?:.* > )?(?P<test>.*?))(?: \[[\d.]+m?s\])?$)"
    )
    frames = r"^ *(?:\d+ \||\^|at ).*"
    stopped, trouble = r"^Bailed out after|^ *\d+ errors?$", r"^ *\d+ errors?$"
    for_output = r"--(?:dots|only-failures)"
    select, select_between, file_as = "-t", "|", "path"


class Go(Runner):
    starts, settings = ("go test",), ("go.{mod,sum,work}", "**/testdata/**")
    summary = r"^(?:ok  |FAIL|\?   )\t\S+.*"
    passed, failed = r"^ok (?!.*no tests to run)", r"^FAIL"
    is_summary_last = False
    section, is_section_named_last = r"^(?:ok  |FAIL|\?   )\t(?P<file>\S+).*", True
    failure = (
        r"^ *--- FAIL: (?P<name>(?P<title>(?P<test>[^/\s]+)\S*)) .*\n"
        r"(?P<why>(?:(?! *--- )[ \t].*\n)*)"
    )
    details = r"^=== (?:RUN|CONT|NAME) +(?P<title>\S+)\n(?P<why>(?:(?! *--- )[ \t].*\n)*)"
    stopped = r"^(?!FAIL$|coverage: ).*\nFAIL\t|\AFAIL\t"  # it crashed, or did not build
    trouble = r"^FAIL$"
    for_output = r"-v|-count=1|-fullpath"
    to_the_end = ("-failfast=false",)
    select, select_as, select_between = "-run", "^({})$", "|"


class Cargo(Runner):
    starts, settings = ("cargo test",), ("Cargo.{toml,lock}",)
    summary = r"^test result: \w+\. \d+ passed; .*"
    passed, failed = r"(\d+) passed", r"(\d+) failed"
    is_summary_last = False
    failure = (
        r"^---- (?P<name>(?P<test>[\w:]+(?= stdout))?.*?) stdout ----\n"
        r"(?P<why>(?:(?!---- |failures:$).*\n)*)"
    )
    frames = r"^(?:thread '|note: run with|stack backtrace| +\d+: | +at ).*"
    stopped = r"^error: test failed, .*\s*\Z|didn't exit successfully|^error: could not compile"
    trouble = r"^error\b"
    for_output = r"-q|-v+|--(?:quiet|verbose|offline|no-fail-fast|nocapture|show-output)|--"
    for_output_with_value = r"--(?:color|message-format)"
    to_the_end, select = ("--no-fail-fast",), "--"


class RSpec(Runner):
    starts, settings = ("rspec",), ("{Gemfile,Gemfile.lock,*.gemspec,.rspec}",)
    summary = r"^Finished in .*\n\d+ examples?, .*"
    passed = r"^(\d+) examples?, (?!.* \1 pending)"
    failed = r"(\d+) (?:failure|error)"
    failure = r"^rspec '?(?:\./)?(?P<file>[^\s:\[]+)\S* # (?P<name>(?P<title>(?P<test>.*?))) *$"
    details = r"^  \d+\) (?P<title>.*?) *\n(?P<why>(?:(?:    .*)?\n)*)"
    frames = r"^ *(?:# |Failure/Error:).*"
    stopped = r"occurred outside of examples"
    trouble = r"is below the expected minimum|^SimpleCov failed"
    for_output = r"-f\w+|-[bc]|--(?:no-)?(?:colou?r|backtrace|profile)"
    for_output_with_value = r"-f|--format"
    to_the_end = ("--no-fail-fast",)
    select, file_as = "-e", "path"


RUNNERS = (Pytest, Unittest, Vitest, Jest, Node, Bun, Go, Cargo, RSpec)
