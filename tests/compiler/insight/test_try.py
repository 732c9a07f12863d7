"""`hookc try`. The tutorial covers its usual course."""


def test_a_line_that_is_asked_about_is_not_run_and_a_rewrite_is(project):
    project.write("hooks.yaml", "rules: {}")
    assert "hookc apply" in project.hookc("try", "true", status=1).stderr
    project.apply("""rules:
      asked: {event: PreToolUse, match: {command: touch marker}, ask: Hm.}
      renamed: {event: PreToolUse, match: {command: touch old}, rewrite: {replace: old, with: new}}
      failed: {event: PostToolUseFailure, context: Try again.}
    """)
    assert project.hookc("try", "touch marker").stdout == "You would be asked: [asked] Hm.\n"
    said = project.hookc("try", "touch old; exit 3").stdout
    assert said == "Exit code 3\nTry again.\nThe agent may stop.\n"
    assert [(project / name).exists() for name in ("marker", "old", "new")] == [False, False, True]
