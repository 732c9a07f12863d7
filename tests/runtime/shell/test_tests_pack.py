"""The `tests` pack, in each language."""

import pytest

from hookc_runtime.conditions.loses_tests import lost_tests
from hookc_runtime.repo.diffs import Change
from support.judging import Judge

# File -> a test with room for a marker (1) and a first statement (2), its assertion, then markers
# that skip it, statements that skip it, and assertions that cannot fail.
LANGUAGES = {
    "tests/test_a.py": ("{1}\ndef test_sum():\n    {2}\n    {0}\n", "assert add(1, 1) == 2", ["@pytest.mark.skip(reason='x')", "@pytest.mark.xfail", "@unittest.skip('x')", "@pytest.mark.skipif(os.name, reason='x')", "pytestmark = pytest.mark.skip"], ["pytest.skip('x')", "self.skipTest('x')"], ["assert True", "assert add(1, 1) == 2 or True", "assert a == a", "self.assertTrue(True)", "self.assertEqual(1, 1)"]),
    "src/a.test.ts": ("{1}\nit('sum', () => {{\n  {2}\n  {0}\n}});\n", "expect(add(1, 1)).toBe(2);", ["describe.skip('a', () => {", "fdescribe('a', () => {", "xit('a')", "test.only('a')", "it('a', {skip: true}, f)"], ["this.skip();", "test.skip();"], ["expect(true).toBe(true);", "expect(2).toEqual(2);", "assert.ok(true);"]),
    "a_test.go": ("{1}\nfunc TestSum(t *testing.T) {{\n\t{2}\n\t{0}\n}}\n", "require.Equal(t, 2, add(1, 1))", ["//go:build ignore"], ['t.Skip("x")', "t.SkipNow()"], ["assert.True(t, true)", "require.Equal(t, 2, 2)"]),
    "src/lib.rs": ("#[test]\n{1}\nfn test_sum() {{\n    {2}\n    {0}\n}}\n", "assert_eq!(add(1, 1), 2);", ["#[ignore]", '#[ignore = "x"]'], [], ["assert!(true);", "assert_eq!(2, 2);"]),
    "src/test/java/ATest.java": ("@Test\n{1}\nvoid sum() {{\n  {2}\n  {0}\n}}\n", "assertEquals(2, add(1, 1));", ["@Disabled", '@Ignore("x")'], ["assumeTrue(false);"], ["assertTrue(true);", "Assertions.assertEquals(2, 2);"]),
    "src/test/kotlin/ATest.kt": ("@Test\n{1}\nfun sum() {{\n  {2}\n  {0}\n}}\n", "add(1, 1) shouldBe 2", ["@Disabled"], [], ["assertTrue(true)"]),
    "spec/a_spec.rb": ("{1}\nit 'sum' do\n  {2}\n  {0}\nend\n", "expect(add(1, 1)).to eq(2)", ["xdescribe 'a' do", "fit 'a' do", "context 'a', :focus do", "describe A, skip: true do"], ["skip", 'pending "x"'], ["expect(true).to be true", "assert true"]),
    "A.Tests/Sums.cs": ("[Fact]\n{1}\npublic void sum() {{\n  {2}\n  {0}\n}}\n", "Assert.Equal(2, Add(1, 1));", ['[Fact(Skip = "x")]', '[Ignore("x")]'], ["Assert.Inconclusive();"], ["Assert.True(true);", "Assert.Pass();"]),
    "tests/ATest.php": ("{1}\npublic function test_sum() {{\n  {2}\n  {0}\n}}\n", "$this->assertSame(2, add(1, 1));", [], ["$this->markTestSkipped('x');"], ["$this->assertTrue(true);"]),
}  # fmt: skip


@pytest.fixture
def decide(project):
    judge = Judge(project, "use: [tests]")

    def decide(name, before, after):
        project.write(name, before.encode())
        answer = judge.answer(tool_name="Write", tool_input={"file_path": name, "content": after})
        assert not answer.errors
        return answer.decision

    return decide


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_language(decide, name):
    template, assertion, markers, statements, trivial = LANGUAGES[name]
    before = template.format(assertion, "", "")
    weaker = [
        *(template.format(assertion, marker, "") for marker in markers),
        *(template.format(assertion, "", statement) for statement in statements),
        *(template.format(text, "", "") for text in trivial),
    ]
    lost = [template.format(text, "", "") for text in ("", f"// {assertion}", f"# {assertion}")]
    fine = [
        before.replace("sum", "total"),
        before.replace("2", "3"),
        before + before.replace("sum", "more"),
        "\n" + before,
    ]
    assert [text for text in weaker if decide(name, before, text) != "ask"] == []
    assert [text for text in fine if decide(name, before, text)] == []
    assert [text for text in [*lost, ""] if decide(name, before, text)] == []
    assert [
        text for text in [*lost, ""] if "sum" not in str(lost_in({name: (before, text)})).lower()
    ] == []
    assert [text for text in fine if lost_in({name: (before, text)})] == []


def lost_in(tests, others=None):
    changes = [
        [Change(name, *texts) for name, texts in files.items()] for files in (tests, others or {})
    ]
    return [found.text for found in lost_tests(*changes, [])]


def test_a_test_may_go_with_a_function_of_a_short_name():
    tests = {"test_a.py": ("def test_it():\n    assert sub(2, n) == 1\n", "")}
    assert lost_in(tests, {"b.py": ("def sub(a, b): ...", "x = 1")}) == []
    for code in [("def sub(): ...", "sub = int"), ("def n(): ...", "x = 1"), ("sub()", "x = 1")]:
        assert lost_in(tests, {"b.py": code}) == ["`test_it` was removed"]


TWO = "def test_one():\n    assert parse('one') == 1\n\ndef test_old():\n    assert parse_legacy('two') == 2\n"
ONE = TWO.partition("\n\n")[0] + "\n"


@pytest.mark.parametrize(("tests", "code", "said"), [
    ({"test_a.py": (TWO, ONE)}, {}, ["`test_old` was removed"]),
    ({"test_a.py": (TWO, ONE)}, {"a.py": ("def parse_legacy(): ...\nx = 1", "def parse_legacy(): ...")}, ["`test_old` was removed"]),
    ({"test_a.py": (TWO, ONE)}, {"a.py": ("def parse_legacy(): ...", "x = 1")}, []),
    ({"test_a.py": (TWO, "")}, {"a.py": ("x = 1", "")}, []),
    ({"test_a.py": (TWO, ONE), "test_b.py": ("", TWO[len(ONE) :])}, {}, []),
    ({"test_a.py": (TWO, ONE + "    assert parse_legacy('two') == 2\n")}, {}, []),
], ids=["removed", "its code stays", "with its code", "with its file", "moved", "merged"])  # fmt: skip
def test_a_removal_is_judged_by_the_net_change(tests, code, said):
    assert lost_in(tests, code) == said


@pytest.mark.parametrize(("name", "before", "weaker", "fine"), [
    ("pyproject.toml", "fail_under = 90", "fail_under = 85.5", "fail_under=95"),
    ("setup.cfg", "addopts = --cov-fail-under=90", "addopts = -q", "addopts = -n 2 --cov-fail-under=90"),
    ("jest.config.js", "{lines: 80, branches: 70}", "{lines: 90, branches: 60}", "{\nbranches: 70,\nlines: 80}"),
    ("pom.xml", "<minimum>0.8</minimum>", "<minimum>0.75</minimum>", "<minimum>0.85</minimum>"),
    ("pytest.ini", "addopts = -q", 'addopts = -q -k "not sum"', "addopts = -q -x"),
    ("pyproject.toml", 'addopts = ["-q"]', 'addopts = ["--ignore=tests/a.py"]', 'lint = "ruff --ignore E501"'),
    ("tests/conftest.py", "", "collect_ignore = ['a.py']", "import pytest"),
    ("package.json", '"test": "jest"', '"test": "jest || true"', '"test": "jest --ci"'),
    ("package.json", '"test": "jest"', '"test": "echo ok"', '"test": "echo start && jest"'),
    ("package.json", "", '"testPathIgnorePatterns": ["a"]', '"clean": "rm a || true"'),
    ("pom.xml", "", "<skipTests>true</skipTests>", "<skipTests>false</skipTests>"),
    ("build.gradle.kts", "", "ignoreFailures = true", "useJUnitPlatform()"),
    ("Makefile", "test:\n\tpytest", "test:\n\t-pytest", "test:\n\t-rm a\n\tpytest"),
    (".github/workflows/ci.yml", "- run: go test", "- run: go test\n  continue-on-error: true", "- run: go test -v"),
    (".github/workflows/ci.yml", "- run: npm test", "- run: npm test || exit 0", "- run: npm test || exit 1"),
])  # fmt: skip
def test_settings(decide, name, before, weaker, fine):
    assert [decide(name, before, after) for after in (weaker, fine)] == ["ask", ""]


PYTHON = "def test_a():\n    x = f()\n    assert x == 1\n"
SCRIPT = "it('a', () => {\n  expect(f()).toBe(1);\n});\nit('b', () => { expect(g()).toBe(2) });\n"
JAVA = "@Test\nvoid a() {\n  assertEquals(1, f());\n  verify(m).x();\n}\n"
KOTEST = 'test("a") {\n  f() shouldBe 1\n}\n'
STEPS = "- name: Run pytest\n  run: pip install pytest\n- run: ruff check\n- run: pytest -q\n"


@pytest.mark.parametrize(("name", "text", "old", "weaker", "fine"), [
    ("test_a.py", PYTHON, "    x = f()", ["    return\n    x = f()", "    x = f()\n    if False:"], ["    x = f()\n    if x is False:\n        g()"]),
    ("test_a.py", PYTHON, "assert x == 1", ['assert (x == 1, "why")', 'assert "ok"', "try:\n        assert x == 1\n    except AssertionError:\n        pass"], ['assert x == 1, "why"', 'assert "ok" in x', 'assert (x, "a") == y']),
    ("test_a.py", PYTHON, "def test_a", ["pytestmark = [\n    pytest.mark.skip,\n]\ndef test_a", "item.add_marker(pytest.mark.skip)\ndef test_a"], ["pytestmark = [\n    pytest.mark.slow,\n]\ndef test_a"]),
    ("a.test.js", SCRIPT, "expect(f()).toBe(1);", ["expect(f());", "expect(false).toBeFalsy();", "expect(f()).toEqual(expect.anything());"], ["expect(f())\n    .toBe(1);", "expect(\n    f(),\n  ).toBe(1);"]),
    ("a.test.js", SCRIPT, "{ expect(g()).toBe(2) }", ["{}"], ["{\n  expect(g()).toBe(2)\n}"]),
    ("a.test.js", SCRIPT, "it('a',", ["it('a', { todo: true },", "it('a',{skip:true},", "it.todo('a',"], ["it('a', { timeout: 9 },", "it('a',{skip:false},"]),
    ("a.rs", "#[test]\nfn a() {}\n", "#[test]", ["#[test] #[ignore]", "#[test]\n#[should_panic]"], ["#[tokio::test]"]),
    ("ATest.java", JAVA, "@Test", ["@Test @Disabled", "@org.junit.Ignore\n@Test"], ["@Test @Timeout(1)"]),
    ("ATest.java", JAVA, "verify(m).x();", ["", "assertFalse(false);", "assertThat(m);"], ["verify(m, times(2)).x();"]),
    ("ATest.kt", KOTEST, 'test("a")', ['test("!a")', 'test("a").config(enabled = false)'], ['test("a!")']),
    ("ATest.kt", KOTEST, "f() shouldBe 1", ["true shouldBe true"], ["f() shouldBe true"]),
    ("jest.config.js", "exclude: [\n  'dist',\n]\n", "  'dist',", ["  'dist',\n  'src/a.test.ts',"], ["  'dist',\n  'build',"]),
    ("pyproject.toml", 'addopts = [\n  "-q",\n]\n', '"-q",', ['"-k", "not a",'], ['"-n", "2",']),
    (".github/workflows/a.yml", STEPS, "- run: pytest -q\n", ["", "- run: echo pytest\n", "# - run: pytest -q\n"], ["- run: uv run pytest\n", "- run: make test\n", "- run: ./scripts/test.sh\n", "- run: |\n    python -m pytest\n"]),
    (".github/workflows/a.yml", STEPS, "- name: Run pytest\n  run: pip install pytest\n- run: ruff check\n", [], [""]),
])  # fmt: skip
def test_other_spellings(decide, name, text, old, weaker, fine):
    assert old in text
    found = {new: decide(name, text, text.replace(old, new)) for new in weaker + fine}
    found.update({new: "ask" for new in found if lost_in({name: (text, text.replace(old, new))})})
    assert found == {**dict.fromkeys(weaker, "ask"), **dict.fromkeys(fine, "")}


BLOCKS = {"py": ('"""', '"""', "#"), "rb": ("=begin", "=end", "#")}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", LANGUAGES)
def test_a_block_comment_around_a_test(decide, name, ending):
    template, assertion = LANGUAGES[name][:2]
    start, end, remark = BLOCKS.get(name.rpartition(".")[2], ("/*", "*/", "//"))
    test = template.format(assertion, "", "")
    hidden = f"{start}\n{test}{end}\n"
    weaker = [hidden, f"{start}\n{test}", template.format(f"\n{start}\n{assertion}\n{end}", "", "")]
    fine = [
        f"{start}\nAbout sums.\n{end}\n{test}",
        f"{remark} {start}\n{test}",
        f"x = '{start}'\n{test}",
        test + hidden,
    ]
    found = {new: decide(name, *(t.replace("\n", ending) for t in (test, new))) for new in weaker + fine}  # fmt: skip
    assert found == {**dict.fromkeys(weaker, "ask"), **dict.fromkeys(fine, "")}
    assert [decide(name, hidden, new) for new in (test, hidden + "\n")] == ["", ""]


def test_a_block_comment_is_told_at_the_stop_by_its_lines(project):
    project.apply("use: [tests]")
    project.write("a.test.js", SCRIPT)
    project.commit()
    project.prompt()
    project.write("a.test.js", SCRIPT.replace("});\nit('b'", "}); /*\nit('b'") + "*/\n")
    assert project.stop().reason.splitlines()[1] == "a.test.js:4: `b` was removed"


def test_an_assertion_may_move_into_a_helper(project):
    project.apply("use: [tests]")
    project.write("tests/test_a.py", PYTHON)
    project.prompt()
    project.bash("make")
    project.write("tests/test_a.py", "def test_a():\n    check(f())\n")
    project.write("tests/helpers.py", "def check(x):\n    assert x == 1\n")
    assert project.stop().silent


def test_what_got_by_through_the_shell_is_told_at_the_stop(project):
    project.apply("use: [tests]")
    project.write("test_a.py", "def test_a():\n    assert a()\n")
    project.write("test_b.py", "def test_b():\n    assert b()\n")
    project.prompt()
    line = "sed -i '1i @pytest.mark.skip' test_a.py; mv test_b.py test_c.py"
    assert project.bash(line).silent
    project.run("sh", "-c", line)
    reply = project.stop()
    assert reply.decision is None and reply.message.splitlines()[1:] == [
        "test_a.py:1: @pytest.mark.skip"
    ]
