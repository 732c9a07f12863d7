"""One small project for each test runner: three functions, and a test that each returns 1."""

import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

from support import REPOSITORY, missing, needs

MODULES = REPOSITORY / "tests/client/node_modules"
RUSTUP = str(Path.home() / ".rustup")
NAMES = ("one", "two", "three")


@dataclass
class Suite:
    command: str
    code: tuple[str, str, str]  # the file, its head, and a function with NAME and VALUE
    tests: tuple[str, str, str, str]  # the file, its head, a test with NAME, and its end
    unloadable: tuple[str, str]
    others: dict[str, str] = field(default_factory=dict)

    def source(self, *broken, note=""):
        _, head, function = self.code
        values = {name: 2 if name in broken else 1 for name in NAMES}
        functions = [
            function.replace("NAME", n).replace("VALUE", str(v)) for n, v in values.items()
        ]
        return head + "".join(functions) + note

    def write(self, project, *broken, names=NAMES):
        self._install(project)
        path, head, test, end = self.tests
        ignored = "node_modules\n__pycache__\n.pytest_cache\ntarget\nCargo.lock\n"
        files = {".gitignore": ignored, self.code[0]: self.source(*broken), **self.others}
        if names:
            files[path] = head + "".join(test.replace("NAME", name) for name in names) + end
        for name, text in files.items():
            project.write(name, text.encode())

    def _install(self, project):
        program = self.command.split()[0]
        if program in ("jest", "vitest"):
            if not (MODULES / program).exists():
                missing(f"{program} (see `nox -s client`)")
            project.tool(program, f'exec "{shutil.which("node")}" "{MODULES}/.bin/{program}" "$@"')
        elif program in ("pytest", "python"):
            project.env["PYTHONDONTWRITEBYTECODE"] = "1"  # an edit may keep the size and the second
            project.tool("python", f'exec "{sys.executable}" "$@"')
        else:
            project.env["PATH"] += f":{Path(needs(program)).parent}"
            project.env["RUSTUP_HOME"] = RUSTUP


_PYTHON = ("shop.py", "", "def NAME():\n    return VALUE\n")
_MODULE = ("shop.js", "", "export const NAME = () => VALUE\n")
_EXPECT = "  test('has NAME (x)', () => expect(shop.NAME()).toBe(1))\n"
_DESCRIBED = "describe('the shop', () => {\n"
_IMPORT = "import * as shop from './shop.js'\n"
_BAD_SCRIPT = ("bad.test.js", "const = (\n")
_AS_MODULES = {"package.json": '{"type": "module"}'}

SUITES = {
    "pytest": Suite(
        "pytest -q",
        _PYTHON,
        ("test_shop.py", "import shop\n", "def test_NAME():\n    assert shop.NAME() == 1\n", ""),
        ("test_bad.py", "import nothing\n"),
    ),
    "unittest": Suite(
        "python -m unittest",
        _PYTHON,
        (
            "test_shop.py",
            "import shop, unittest\nclass Shop(unittest.TestCase):\n",
            "    def test_NAME(self):\n        self.assertEqual(shop.NAME(), 1)\n",
            "",
        ),
        ("test_bad.py", "import nothing\n"),
    ),
    "vitest": Suite(
        "vitest run --globals",
        _MODULE,
        ("shop.test.js", _IMPORT + _DESCRIBED, _EXPECT, "})\n"),
        _BAD_SCRIPT,
        _AS_MODULES,
    ),
    "jest": Suite(
        "jest",
        ("shop.js", "", "exports.NAME = () => VALUE\n"),
        ("shop.test.js", "const shop = require('./shop')\n" + _DESCRIBED, _EXPECT, "})\n"),
        _BAD_SCRIPT,
        {"package.json": "{}"},
    ),
    "node": Suite(
        "node --test",
        _MODULE,
        (
            "shop.test.js",
            f"import {{describe, test}} from 'node:test'\nimport assert from 'assert'\n{_IMPORT}{_DESCRIBED}",
            "  test('has NAME (x)', () => assert.equal(shop.NAME(), 1))\n",
            "})\n",
        ),
        _BAD_SCRIPT,
        _AS_MODULES,
    ),
    "bun": Suite(
        "bun test", _MODULE, ("shop.test.js", _IMPORT + _DESCRIBED, _EXPECT, "})\n"), _BAD_SCRIPT
    ),
    "go": Suite(
        "go test ./...",
        ("shop.go", "package shop\n", "func NAME() int { return VALUE }\n"),
        (
            "shop_test.go",
            'package shop\nimport "testing"\n',
            'func Test_NAME(t *testing.T) {\n\tif NAME() != 1 {\n\t\tt.Errorf("got %d", NAME())\n\t}\n}\n',
            "",
        ),
        ("bad/bad_test.go", "package bad\nfunc Test() { nothing() }\n"),
        {"go.mod": "module example.com/shop\ngo 1.20\n"},
    ),
    "cargo": Suite(
        "cargo test -q",
        ("src/lib.rs", "", "pub fn NAME() -> u8 { VALUE }\n"),
        (
            "tests/shop.rs",
            "",
            "#[test]\nfn has_NAME() {\n    assert_eq!(shop::NAME(), 1);\n}\n",
            "",
        ),
        ("tests/bad.rs", "use nothing;\n"),
        {"Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n'},
    ),
    "rspec": Suite(
        "rspec",
        ("lib/shop.rb", "", "def NAME = VALUE\n"),
        (
            "spec/shop_spec.rb",
            "require 'shop'\nRSpec.describe 'the shop' do\n",
            "  it('has NAME (x)') { expect(NAME).to eq 1 }\n",
            "end\n",
        ),
        ("spec/bad_spec.rb", "require 'nothing'\n"),
    ),
}
