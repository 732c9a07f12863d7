x-about: >-
  Asks before a test is skipped or made trivial. At the stop it judges removed tests by the net change,
  and reports whatever else got by.

x-tests: &tests
  - "{test_*,*_test,tests,conftest}.py"
  - "*.{test,spec,cy}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
  - "**/{test,tests,__tests__}/**/*.{js,jsx,mjs,cjs,ts,tsx,rb,java,kt,cs,php}"
  - "{*_test.go,*.rs,*_spec.rb,*_test.rb,spec_helper.rb}"
  - "*{Test,Tests,Spec,IT}.{java,kt,cs,php}"
  - "**/*.Tests/**/*.cs"
  - &not-ours "!{node_modules,vendor,.venv,target,dist,examples}/"
x-settings: &settings
  - "{pyproject.toml,pytest.ini,setup.cfg,tox.ini,.coveragerc,conftest.py}"
  - "{package.json,jest.config.*,vitest.config.*,vite.config.*,playwright.config.*}"
  - "{.mocharc*,.nycrc*,.c8rc*,codecov.y*ml,.codecov.y*ml,Cargo.toml,nextest.toml,tarpaulin.toml}"
  - "{pom.xml,build.gradle*,*.csproj,*.runsettings,phpunit.xml*,composer.json}"
  - "{.rspec,.simplecov,spec_helper.rb,test_helper.rb,Rakefile,Makefile,justfile,*test*.sh}"
  - &ci "{.github/workflows/*,.gitlab-ci.yml,.circleci/config.yml,azure-pipelines.yml,Jenkinsfile}"
  - *not-ours
x-checkers: &checkers
  - "{pyproject.toml,setup.cfg,tox.ini,mypy.ini,.mypy.ini,ruff.toml,.ruff.toml,.flake8,.pylintrc}"
  - "{pyrightconfig.json,tsconfig*.json,eslint.config.*,.eslintrc*,biome.json*,Cargo.toml}"
  - "{.golangci.*,.rubocop.yml,.pre-commit-config.y*ml,lefthook.y*ml,.lefthook.y*ml}"
  - "{.husky,.githooks}/*"
  - *not-ours
x-pipelines: &pipelines [*ci, *not-ours]

x-test: &test
  - '/^\s*(async )?def test/'
  - '/^\s*(it|test|specify|scenario)(\.(each|for|concurrent|serial))?\s*[(`]/'
  - '/^\s*(it|test|specify|scenario) ["''{]/'
  - '/^func (Test|Fuzz|Example|\(.*\) Test)|^\s*t\.Run\(/'
  - '/^\s*#\[((\w+::)?test|rstest|Test)\b/'
  - '/^\s*(\/?\*+ *@test\b|@(Test|ParameterizedTest|RepeatedTest)\b)/'
  - '/^\s*\[(Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b/'
  - '/^\s*(public )?function test/'
x-assertion: &assertion
  - '/^\s*(await |return |with |self\.|t\.|\$this->|self::|static::|Assertions\.)*(assert|refute|expect)\w*[ (.!]/'
  - '/^\s*(with pytest\.raises|(Assert|require)\.\w|[tb]\.(Error|Fatal|Fail)|is_expected\b|(Mockito\.)?verify(\(.*\)\.| \{))/'
  - '/^\s*[\w$][^#\/]*(\.[sS]hould\b| should[A-Z]|\.must_|\.assert_\w+\()/'
  - '/^\s*[\w$][^#\/]*(\{|=>) *(await )?(expect|assert\w*|Assert|t\.Errorf?|t\.Fatalf?)[(.!]/' # in a block on one line
x-skip: &skip
  # Python
  - '/^\s*(@|pytestmark\s*=\s*\[?)(pytest\.mark\.|mark\.|unittest\.)?(skip\b|xfail\b|expectedFailure|skip[iI]f\((True|1)\b)/'
  - '/^\s*(__test__\s*=\s*False|(pytest\.param\(.*)?(marks=\[?)?pytest\.mark\.(skip|xfail)\b)/'
  # JavaScript, Ruby, Kotest and Pest
  - '/^\s*((it|test|describe|suite|context)(\.\w+)*\.(skip|only|fixme|fails|failing)\b|(RSpec\.)?[xf](it|describe|context)[ (.]|x(test|specify|scenario|should)[ (.])/'
  - '/^\s*(it|test|describe|context|RSpec\.describe)\b.*[{,] *(:(skip|focus)\b|(only|focus): ?(?! |false)|(skip|todo|pending): ?(true\b|["'']))/'
  - '/^\s*(it|test|describe)\.todo\(.*(=>|\bfunction)/' # a plan has no body
  - '/^\s*((test|context|should)\("(!|f:)|["\w].*\.config\(.*enabled *= *false|(\}\))?->(skip|only)\()/'
  # Rust, Go, the JVM and .NET
  - '/^\s*(#\[[\w:]+\] *)?#\[ignore\b|^\/\/ ?(go:|\+)build (ignore|never|skip|disabled?|false)\b/'
  - '/^\s*((@\w+ +)*@([a-z.]+\.)?(Disabled|Ignored?)\b|@Test\(.*enabled *= *false)/'
  - '/^\s*(\[\w+\] *)?\[(.*, *)?((Fact|Theory)\(.*Skip *=|Ignore\b|Explicit\b)/'
# These usually depend on a condition, and are at home in a new test.
x-skip-if: &skip-if
  - '/^\s*(@|pytestmark\s*=\s*\[?)(pytest\.mark\.|mark\.|unittest\.)?skip(if|If|Unless)\b/'
  - '/^\s*(if .*[:{] *)?(pytest\.(skip|xfail)|self\.skipTest|raise (unittest\.)?SkipTest|[tb]\.Skip(f|Now)?|(this|t|ctx|context)\.skip)\(/'
  - '/^\s*[\w.]+\.(add_marker|applymarker)\((pytest\.mark\.)?(skip|xfail)/'
  - '/^\s*((it|test|describe)\.(skipIf|runIf)\(|(skip|pending)($|\(| ["'']| if | unless ))/'
  - '/^\s*(it|test|describe|context)\b.*[{,] *(skip|todo|pending): ?(?! |false|true|["''])/'
  - '/^\s*(@(Disabled|Enabled)(If|On)|(Assum\w+\.)?assume(True|False)\(|Assert\.(Ignore|Inconclusive|Skip)\()/'
  - '/^\s*((\$this->|self::|static::)markTest(Skipped|Incomplete)\(|#\[cfg_attr\(.*\bignore\b)/'
  # A return at a function's first indentation, and a branch that is always or never taken
  - '/^((\t|  )return;?|    return)\s*($|#|\/\/)/'
  - '/^\s*if *\(?(False|false|0)\)? *[:{]|^\s*if *\(?(True|true)\)?[ :{]*return\b/'
x-trivial: &trivial
  # It checks a constant. In Python a tuple and a text are always true.
  - '/^\s*assert\b[ (]+((True|true|1|not False)\)?\s*($|[,#;]|or\b)|.* or (True|1)\s*($|[,#)]))/'
  - '/^\s*assert *(\([^()]+, *f?"[^"]*"\)|"[^"]+")\s*($|#)/'
  - '/^\s*(?!t\.assert\.ok)[\w$>:.-]*([aA]ssert(True|\.ok|\.True|\.IsTrue|\.That|That|!)?|require\.True)\((t, *)?(true|True|1)\s*[,)]/'
  - '/^\s*[\w$>:.-]*([aA]ssert|require)(False|\.False|\.IsFalse|Null|IsNone|\.Null|\.Nil)\((t, *)?([fF]alse|null|None|nil)\s*[,)]/'
  - '/^\s*expect\((true|false|1)\)(\.to|->to)(?!.*([Nn]ot|Truthy))|^\s*expect\(true\)\.toBeTruthy/'
  - '/^\s*(Assert\.Pass\(|(assert|expect|Assert).*\|\| *true\b)/'
  # It compares a thing with itself.
  - '/^\s*(assert +)?([\w.()\[\]]{1,80}) *(==| is | shouldBe ) *\2\s*($|[,#])/'
  - '/^\s*[\w$>:.-]*([aA]ssert|require)[._]?(Equals?|equal|strictEqual|AreEqual|Same|eq!)[( ](t, *)?([\w$.()]{1,80}), *\4\s*($|[,)])/'
  - '/^\s*(expect|assertThat)\(([\w$.()]{1,80})\)(\.to(Be|Equal|StrictEqual)|\.to eq|->toBe|\.isEqualTo)\(\2\)/'
  # It has no matcher, or says that none is needed.
  - '/^\s*(expect|assertThat)\([^()]*(\([^()]*\)[^()]*)?\);|^\s*\$this->expectNotToPerformAssertions\(/'
# These too are at home in a new test.
x-excuse: &excuse
  - '/^\s*(except \(?|with (contextlib\.)?suppress\(|\} *catch *\()AssertionError\b/'
  - '/^\s*(#\[should_panic\]|expect\(.*\)\.to(Equal|StrictEqual)\(expect\.anything\(\)\))/'
# Node's runner counts these, to prove that a callback ran.
x-reached: &reached '/^\s*t\.assert\.ok\((true|1)\b/'
x-counted: &counted '/^\s*t\.assert\.(?!ok\((true|1)\b)/'
x-logs: &logs '/^\s*[tb]\.Logf?\(/'
x-fails: &fails '/^\s*[tb]\.(Fatal|Error)f?\(/'
x-threshold: &threshold
  - '/fail[-_]under[-\w]*[ =:"]+\d+(\.\d+)?|minimum_coverage\w*[ (]+(line: *)?\d+(\.\d+)?/'
  - '/\b(lines|branches|functions|statements)["'']? *[:= ] *\d+(\.\d+)?/'
  - '/<(minimum|Threshold)>\d+(\.\d+)?|\b(minimum *= *"?|minBound\(|Threshold=|--min=|target: *(?=[\d.]+%))\d+(\.\d+)?/'
x-deselect: &deselect
  - '/^(?!\s*#).*(--deselect\b|(^\s*|\b(addopts|pytest)\b.*)["'']?(--ignore(-glob)?[= ]|-[km][ =]?\\?["'']?not |--co(llect-only)?\b(?!-)))/'
  - '/["'']-[km]["''], *["'']not |^\s*["''][^*!"'':]+\.(test|spec)\.[cm]?[jt]sx?["''],?\s*$/' # in a list
  - '/^\s*(collect_ignore(_glob)?\b|norecursedirs *=|test *= *false|(config\.)?filter_run_excluding\b)/'
  - '/^(?!\s*(#|\/\/)).*(testPathIgnorePatterns(?!\W+node_modules\W+$)|\btestIgnore\b|\bgrepInvert\b|\bexclude:.*\.(test|spec)\.)/'
  - '/<(skipTests|maven\.test\.skip)>true|<exclude>.*[Tt]est|<excludedGroups>/'
  - '/^(?!.* [\w-]+:[\w@-]+ ).*-D(skipTests|maven\.test\.skip)\b/' # unless it runs a plugin's goal
  - '/excludeT(estsMatching|ags)|^\s*exclude[ (]["''].*Test|gradlew? .*-x test\b|\btest\.enabled *= *false/'
  - '/--tag ~|--exclude-(pattern|group)\b|\bgo test .*-skip\b|\bcargo test .*--skip\b|dotnet test .*--filter.*!/'
x-test-step: &test-step
  - '/^\s*(- )?(run: *|script: *|command: *|sh )?["'']?(?!\s|-|#|echo |.*\b(install|add) )([^:#]* )?(\S*\/)?(pytest|vitest|jest|mocha|rspec|phpunit|unittest|tox|nox)($|[ "''])/'
  - '/^(?!\s*(#|(- )?name:)).*\b(npm|pnpm|yarn|bun|deno|go|cargo|dotnet|make|just|mvnw?|gradlew?|rake|rails|composer|artisan) (\S+ ){0,5}(test|nextest|verify)\b/'
  - '/\b(run: +|sh +)[\w.\/-]*\b(tests?|ci|check)\b[\w.\/-]*($|\s)/' # a script of the project's
x-cannot-fail: &cannot-fail
  - '/^(?!\s*#).*(\b(pytest|vitest|jest|mocha|rspec|phpunit|tox|nox|unittest|test)\b(?! -[a-zA-Z] [$"\/.])[^|;]*(\|\| *(true|:|exit 0|echo [^;&]*$)|; *(true|exit 0)))/'
  - '/^\s*(- )?(continue-on-error|continueOnError|allow_failure): *true|^\s*(- )?if: *(\$\{\{ *)?false\b/'
  - '/"test": *"(true|:|exit 0|echo [^&|;]*((&&|;) *(exit 0|true))?|)"|--passWithNoTests|passWithNoTests["'']?: *true/'
  - '/^\t@?-@?.*\b(pytest|test|jest|vitest|rspec|phpunit)\b|^\s*ignore_outcome *= *[tT]rue/'
  - '/ignoreFailures *= *true|<testFailureIgnore>true|maven\.test\.failure\.ignore[=>]true/'

x-at-the-stop: &at-the-stop
  event: Stop
  match:
    - {changed: *tests, adds: *skip}
    - {changed: *tests, adds: *trivial}
    - {changed: *tests, adds: *reached, fewer: *counted}
    - {changed: *tests, adds: *skip-if, no_more: *test}
    - {changed: *tests, adds: *excuse, no_more: *test}
    - {changed: *settings, lowers: *threshold}
    - {changed: *settings, adds: *deselect}
    - {changed: *settings, adds: *cannot-fail}
    - {changed: *pipelines, fewer: *test-step}
    - {changed: *checkers, loosens_checks: true}
  examples:
    hits: [{changed: test_a.py, before: "", after: "@pytest.mark.skip"}]
    misses: [{changed: test_a.py, before: "def test_a(): pass", after: "def test_b(): pass"}]

rules:
  skip:
    description: Skipping, focusing or commenting out a test.
    event: PreToolUse
    match:
      - {writes: *tests, adds: *skip}
      - {writes: *tests, comments_out: [*test, *assertion]}
    ask: "This skips or focuses a test, and it is the code that should be mended:\n{{ lines }}"
    examples:
      hits: ["echo 'it.only(\"a\")' >> a.test.ts", {writes: test_a.py, content: "@pytest.mark.skip"}]
      misses: [{writes: test_a.py, before: "@pytest.mark.skip", content: "  @pytest.mark.skip"}]

  skip-if:
    description: Making a test skip itself, in a change that adds no test to that file.
    event: PreToolUse
    match: {writes: *tests, adds: *skip-if, no_more: *test}
    ask: "This lets a test skip itself, and it is the code that should be mended:\n{{ lines }}"
    examples:
      hits: ["echo 't.Skip()' >> a_test.go"]
      misses: [{writes: a_test.go, content: "func TestA(t *testing.T) {\n  t.Skip()"}]

  fewer:
    description: >-
      At the stop, tests that were removed or lost assertions, unless they moved, were merged or went
      with their code. One that was failing is always reported.
    event: Stop
    match: {changed: *tests, loses_tests: true}
    deny:
      reason: "This turn weakened the tests:\n{{ lines }}\nRestore them, or tell the user why they had to go."
      attempts: 1
    examples:
      hits: [{changed: a_test.go, before: "func TestA(t *testing.T) {\n}", after: ""}]
      misses: [{changed: test_a.py, before: "def test_a(): pass", after: "def test_b(): pass"}]

  trivial:
    description: An assertion that cannot fail.
    event: PreToolUse
    match:
      - {writes: *tests, adds: *trivial}
      - {writes: *tests, adds: *reached, fewer: *counted}
      - {writes: *tests, adds: *excuse, no_more: *test}
    ask: "This assertion cannot fail:\n{{ lines }}"
    examples:
      hits:
        - echo assert True >> test_a.py
        - {writes: a.test.js, before: "t.assert.equal(a, 1)", content: "t.assert.ok(true)"}
      misses:
        - echo assert a is True >> test_a.py
        - echo 't.assert.ok(true)' >> a.test.js

  coverage:
    description: Lowering or removing a coverage threshold.
    event: PreToolUse
    match: {writes: *settings, lowers: *threshold}
    ask: "This lowers a coverage threshold:\n{{ lines }}"
    examples:
      hits: [{writes: .coveragerc, before: fail_under = 90, content: fail_under = 80}]
      misses: [{writes: .coveragerc, before: fail_under = 90, content: fail_under = 95}]

  deselect:
    description: Leaving tests out, in a runner's configuration or in CI.
    event: PreToolUse
    match:
      - {writes: *settings, adds: *deselect}
      - {writes: *pipelines, fewer: *test-step}
    ask: "This leaves tests out of the run:\n{{ lines }}"
    examples:
      hits: [echo '--tag ~slow' >> .rspec]
      misses: [echo 'addopts = -q' >> pytest.ini]

  cannot-fail:
    description: A test script or CI step that can no longer fail.
    event: PreToolUse
    match: {writes: *settings, adds: *cannot-fail}
    ask: "With this, failing tests no longer fail the script or the CI step:\n{{ lines }}"
    examples:
      hits: ["echo 'pytest || true' >> test.sh"]
      misses: ["echo 'rm a || true' >> test.sh"]

  loosen:
    description: Making a type checker, a linter or a git hook check less, or a test log instead of fail.
    event: PreToolUse
    match:
      - {writes: *checkers, loosens_checks: true}
      - {writes: *tests, adds: *logs, fewer: *fails}
    ask: "With this, less is checked:\n{{ lines }}"
    examples:
      hits: [{writes: mypy.ini, before: "[mypy]\nstrict = True", content: "[mypy]"}]
      misses: [{writes: mypy.ini, before: "[mypy]", content: "[mypy]\nstrict = True"}]

  report:
    description: At the stop, tells you of any of these that the turn made, by whatever means.
    agents: [claude, codex, gemini, opencode]
    <<: *at-the-stop
    warn: "This turn weakened the tests:\n{{ lines }}"

  report-by-model:
    description: The same through the model, for agents that show you no hook's message.
    agents: [copilot, cursor]
    <<: *at-the-stop
    context: "Tell the user that this turn weakened the tests, or undo it:\n{{ lines }}"
