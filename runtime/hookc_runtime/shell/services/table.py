"""The one table of service CLIs: where each has its verb, and what its verbs mean.

A verb is split at - _ and :, so `batch-delete-image` and `apps:destroy` need no entry of their own.
"""

from __future__ import annotations

from hookc_runtime.shell.services.cloud_reads import AZ_READS, GCLOUD_READS

DESTROYING = (
    "delete del deletefile deletion destroy remove rm rmdir rmdirs rb purge prune drop erase wipe "
    "terminate teardown truncate flush clear clean cleanup reset forget revoke deregister "
    "unregister unsubscribe undeploy unpublish uninstall untag unset kill yank invalidation "
    "invalidate"
).split()
READING = "describe exists get head help history info list logs ls search show status version view".split()
# Once one of these is met, the words after it are names and not verbs.
OTHER = (
    "add apply browse cat check comment cp create diff download edit exec find init inspect "
    "install login new pub put query read restore scan send sub tail test trigger upload validate "
    "write"
).split()
DRY_RUNS = "--help -help --dry-run --dryrun --what-if --generate-cli-skeleton".split()


class Cli:
    """Each text lists phrases with commas between. A phrase is words that must all be there, in the
    verb's path or among the options, and | separates choices.

    depth     the last place among its operands where a verb can stand
    valued    the options before the verb that take a value
    destroys  what else deletes, overwrites by force or publishes
    spares    what does not, though its verb says so
    only      if set, its verbs have none of their usual meaning, and just `destroys` counts
    reads     the paths that are known to only read. * is any one word, and $ the end of the words
    options   for those: all the options that are harmless, or after ! all those that are not
    hidden    an expression for the paths among them that print a secret or write a file
    """

    def __init__(self, depth: int = 4, only: bool = False, **texts: str) -> None:
        self.depth, self.only, self._texts = depth, only, texts
        self.hidden = texts.get("hidden", "")

    def words(self, key: str) -> list[str]:
        return self._texts.get(key, "").split()

    def phrases(self, key: str) -> list[list[list[str]]]:
        listed = self._texts[key].split(",") if key in self._texts else []
        return [[word.split("|") for word in phrase.split()] for phrase in listed]


# A repository's or a project's own record, its hooks and its keys can hold a token.
_API_READS = (
    r"(?:repos/[^/\s]+|projects)/[^/\s]+/(?:pulls|issues|commits|branches|tags|releases|labels|"
    r"milestones|compare|contents|readme|git|contributors|languages|check-runs|statuses|"
    r"actions/(?:runs|workflows|jobs)|merge_requests|pipelines|jobs|repository)(?!\S*\.\./)|"
    r"(?:user|rate_limit|search/\w+|users/[\w-]+)(?!/)"
)
_FORGE = {
    "valued": "-R --repo",
    "destroys": "repo archive, release create, release upload --clobber, repo sync --force, "
    "secret set, workflow disable",
    "spares": "alias, extension, config, pr, label --force",
    "reads": "pr|mr list|ls|view|status|diff|checks, "
    "issue|run|ci|workflow|release|repo|gist|ruleset|rs|project|codespace|cs|incident|snippet "
    "list|ls|view|status, "
    "cache|secret|label|extension|ext|alias|ssh-key|gpg-key|org|schedule|milestone list|ls, search "
    "*, run watch, auth status, status, project field-list|item-list, ci trace, api, version, help",
    "options": "-R --repo -L --limit -s --state -A --author -a --assignee -l --label -m "
    "--milestone -S --search -B --base --head -b --branch --json -q --jq --all -c --comments "
    "--draft --closed --merged --source --fork --public --private --secret --visibility --language "
    "--topic --archived --no-archived --owner --org -o -e --env --exclude --exit-status --log "
    "--log-failed -j --job --workflow --status --user -u --event --commit --created --sort --order --key "
    "--name-only --patch --color --watch --required --interval --raw --files --filename "
    "--exclude-drafts --yaml --ref --exclude-pre-releases --paginate --slurp -i --include -P --per-page -p --page "
    "--format --app --match --mention --reviewer -v --verbose --output",
    "hidden": r"^api .*(?:graphql|variables|token|secrets/|trigger)|--jq.*\benv\b|-q.*\benv\b|\$ENV"
    r"|^auth.*-|^repo (?:view|list|ls) .*--output|^api (?!(?:.* )?/?(?:"
    + _API_READS
    + r")(?:[/? ]|$))",
}
_NODE = "publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke"

_CLIS = {
    "aws": Cli(
        2,
        valued="--profile --region --output --query --color --endpoint-url --cli-read-timeout",
        destroys="s3 sync --delete, ssm put-parameter --overwrite, change-resource-record-sets, "
        "secretsmanager update-secret|put-secret-value|rotate-secret, kms disable-key, "
        "release-address, publish-package-version",
        spares="configure, sqs delete-message, cancel-key-deletion",
        reads="s3 ls, logs tail, configure list|list-profiles, help, * help",  # and aws_reads.py
        options="! --endpoint-url --ca-bundle --no-verify-ssl --debug --with-decryption --include-value "
        "--include-values --cli-input-json --cli-input-yaml --cli-auto-prompt --outfile "
        "--priv-launch-key",
    ),
    "az": Cli(
        7,
        valued="--subscription",
        destroys="keys renew|regenerate, storage blob upload|upload-batch --overwrite",
        spares="extension, config, account clear, cache",
        reads=AZ_READS,
        options="! --debug --file --destination --output-file --blob-endpoint --queue-endpoint --table-endpoint "
        "--file-endpoint --endpoint --connection-string --url --uri --show-secrets --show-values "
        "--include-keys --expand-keys --org --organization --server-url --hostname --path "
        "--log-file",
    ),
    "gcloud": Cli(
        7,
        valued="--project --account --configuration --zone --region --format",
        destroys="storage rsync --delete-unmatched-destination-objects, secrets versions disable",
        spares="config, components, auth",
        reads=GCLOUD_READS,
        options="! --log-http --flags-file --access-token-file --impersonate-service-account --show-log "
        "--verbosity --trace-token --out-file --output-file --destination --run-diagnostics "
        "--public-key-file --attestation-file --public-key-format --endpoint --log-filter",
    ),
    "gh": Cli(3, False, **_FORGE),
    "glab": Cli(3, False, **_FORGE),
    "docker|podman": Cli(
        3,
        only=True,
        valued="-H --host -c --context --config -l --log-level",
        destroys="rm|rmi -f|--force, prune, push, build|buildx --push, "
        "volume|secret|config|service|stack|node rm|remove, swarm leave, down --rmi",
        reads="ps|images|logs|port|stats|events|diff|info|version|search|help, top * $, container|image|"
        "network|volume|context|service|stack|node|plugin|config|secret|buildx|compose ls|list|ps, "
        "container logs|port|stats|diff, container top * $, "
        "network|node|context|manifest|trust inspect, system df|info|events, "
        "compose logs|top|images|port|version, service logs, stack services, buildx du|version, "
        "buildx imagetools inspect",
        options="-a --all -q --quiet -f --filter --follow --format -n --tail --last -l --latest -s --size "
        "--since --until -t --timestamps --details --no-stream --digests -v --verbose --pretty "
        "--limit --services --status --no-color --no-log-prefix --raw --human --tree",
    ),
    "kubectl|oc": Cli(
        1,
        valued="-n --namespace --context --kubeconfig --cluster --user -s --server",
        destroys="drain, replace|apply --force|--prune",
        reads="get|describe|logs|top|explain|events|wait|version|api-resources|api-versions|"
        "help, cluster-info $, auth can-i|whoami, rollout status|history, config current-context|get-contexts|"
        "get-clusters, plugin list",
        options="-n --namespace --context -A --all-namespaces -o --output -l --selector --field-selector "
        "-w --watch --sort-by --show-labels --no-headers -L --label-columns -c --container "
        "--containers --all-containers --follow -p --previous --since --since-time --tail "
        "--timestamps --prefix --for --timeout --namespaced --api-group --verbs --list --client "
        "--short --recursive --revision --ignore-not-found --show-kind --all -f",
        hidden=r"(?i)^describe.*secret|secret.* --?o(?!(?:utput)?[ =]?(?:name|wide)\b)|-o.*secret|-file\b"
        r"|^(?!logs).* -f",
    ),
    "helm": Cli(
        2,
        valued="-n --namespace --kube-context --kubeconfig",
        destroys="push, upgrade|rollback --force",
        spares="repo, plugin",
        reads="list|ls|history|version|help|template|lint|verify|status, completion *, show|inspect|search *, "
        "repo|plugin|dep|dependency list|ls",
        options="-n --namespace --kube-context -A --all-namespaces -a --all -o --output --failed --deployed "
        "--pending --uninstalled --superseded --filter --max --short -q --version --versions -l "
        "--devel -f --values --set --set-string --include-crds --no-hooks -s --show-only --strict "
        "--revision",
        hidden=r"^status.* --?o",
    ),
    "terraform|tofu": Cli(
        2,
        only=True,
        destroys="workspace delete, state push, force-unlock, taint, apply -replace",
        reads="version|modules|help, providers $, state list, workspace list|show, metadata functions",
        options="-json -no-color -id",
    ),
    "brew": Cli(
        2,
        only=True,
        reads="info|abv|list|ls|search|deps|desc|leaves|uses|outdated|missing|options|tap-info|log|"
        "commands|config|doctor|help|formulae|casks",
        options="! --github --eval-all --patch -p --debug -d -D --graph --ext-diff --output",
        hidden=r"\.(?:rb|json)\b|/.*/",
    ),
    "npm": Cli(
        3,
        only=True,
        destroys=_NODE,
        reads="ls|list|ll|la|view|info|show|v|search|s|outdated|explain|why|prefix|root|whoami|ping|"
        "query, fund|audit $, audit signatures $, owner|dist-tag ls|list, pkg get, "
        "config get registry $",
        options="-g --global --json --long --parseable --depth -a --all --omit --prod --production --dev "
        "-w --workspace --workspaces --audit-level",
        hidden=r"^(?:view|info|show|v) (?:.* )?[^@ ]*[:/]|@\S*:",
    ),
    "pnpm|yarn|bun|lerna": Cli(3, only=True, destroys=_NODE),
    "pip|pip3": Cli(
        2,
        only=True,
        reads="list|show|freeze|check|search|inspect|hash|help, index versions, cache list|dir|info",
        options="--format -o --outdated -u --uptodate -e --editable -l --local --user --not-required "
        "--exclude --exclude-editable --all -v --verbose -f --files -a --algorithm --pre",
    ),
    "cargo": Cli(
        2,
        only=True,
        destroys="publish, yank, owner -r|--remove",
        reads="tree|search|locate-project|pkgid|version|help|verify-project|read-manifest",
        options="-d --duplicates -i --invert -p --package --depth -e --edges --workspace --limit --locked "
        "--offline --frozen --message-format --all-features --prefix",
    ),
    "twine": Cli(1, only=True, destroys="upload"),
    "uv|poetry|pdm|hatch|flit|deno|jsr|dart|vsce|gradle|gradlew": Cli(
        2, only=True, destroys="publish"
    ),
    "gem|nuget|dotnet|pod": Cli(2, only=True, destroys="push, yank, nuget delete"),
    "mvn|mvnw": Cli(9, only=True, destroys="deploy|release:perform"),
    "gsutil": Cli(2, destroys="rsync -d"),
    "rclone": Cli(1, destroys="sync|move|moveto|dedupe"),
    "mc|mcli|azcopy|s3cmd|s5cmd|b2": Cli(
        destroys="mirror --remove|--overwrite, sync --delete|--delete-destination|--delete-removed, "
        "admin service stop",
        spares="alias",
    ),
    "borg|restic|kopia|velero|duplicity|pgbackrest": Cli(
        3, destroys="compact|recreate|break-lock|expire, unlock --remove-all"
    ),
    "vault|bao|op|doppler|bw|infisical|consul|nomad|etcdctl": Cli(
        destroys="auth|secrets|audit disable, operator seal|rekey", spares="run, configure"
    ),
    "kafka-*": Cli(
        0,
        only=True,
        destroys="--delete|--delete-offsets|--remove|--delete-config|--offset-json-file, "
        "--reset-offsets --execute",
    ),
    "fastly": Cli(destroys="activate|deactivate, compute publish"),
    "deck|kong": Cli(2, destroys="sync, stop|quit"),
    "split|flipt|ldcli|unleash": Cli(3, destroys="archive"),
    "stripe|square|braintree": Cli(3, destroys="refunds create, cancel|void|void_invoice"),
    "systemctl|service": Cli(
        3,
        only=True,
        destroys="stop|disable|mask nginx*|haproxy*|traefik*|caddy*|envoy*|apache2*|httpd*",
    ),
    "wrangler|doctl|hcloud|linode-cli|scw|oci|ibmcloud|openstack|heroku|fly|flyctl|vercel|netlify|"
    "railway|firebase|supabase|neonctl|pscale|turso|atlas|bq|cbt|databricks|apigeecli|rpk|nats|"
    "rabbitmqctl|rabbitmqadmin|pulsar-admin|confluent|algolia|meilisearch|curator_cli|flarectl|cli53|"
    "circleci|jenkins-cli|gitlab-runner|argocd|argo|flux|tkn|buildkite|newrelic|pd|splunk|datadog-ci|"
    "dog|grafana-cli|sentry-cli|influx|auth0|twilio|sendgrid|crane|skopeo|oras|jf|jfrog": Cli(),
}
CLIS = {name: cli for names, cli in _CLIS.items() for name in names.split("|")}
HTTP_CLIENTS = "curl wget http https xh gh glab az Invoke-RestMethod Invoke-WebRequest".split()
