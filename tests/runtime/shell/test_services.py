"""The `services` and `safe-services` packs. The lines are only ever read."""

import json

import pytest

from support import shared
from support.judging import Judge, furnish

GUARDS = "use: [destructive, git, secrets, services]"
APPROVED = "aws az gcloud gh glab docker kubectl helm terraform brew npm pip cargo".split()


@pytest.mark.parametrize(("rules", "decision", "lines"), [
    (GUARDS, "ask", [
        "aws --profile p kms schedule-key-deletion --key-id k", "aws ecr batch-delete-image", "aws s3 sync . s3://b --delete",
        "gcloud -q run jobs delete j", "az keyvault purge -n v", "heroku addons:destroy a", "rabbitmqctl -p v purge_queue q",
        "kafka-acls.sh --remove", "rclone sync a b:c", "vault -ns a kv destroy k", "gh secret delete A", "docker push a/b",
        "twine upload dist/a", "python -m twine upload a", "cargo yank a", "pnpm -r publish", "kubectl delete a b --dry-run=none",
        "curl -sXDELETE a.example", "http -a u:p delete a.example/a", "wget --method=DELETE a", "az rest -m delete -u a",
        "npx prisma db push --force-reset", "php artisan migrate:refresh", "rails db:schema:load", "alembic downgrade base",
        "dotnet ef database drop", "./manage.py migrate shop zero", "rsync -a . web:app --delete -e ssh", "git rm -f a.py",
    ]),
    (GUARDS, "deny", ["hub push -f", "sftp web <<E\nput .env\nE", "dotenv run env"]),
    (GUARDS, "", [
        "aws s3api list-deleted-things", "aws glue delete-job help", "gh repo delete --help", "gh pr create -t delete",
        "rclone -n sync a b:c", "kubectl logs delete", "npm run publish", "npm uninstall a", "docker run a push",
        "curl -d delete=1 a.example", "curl a.example/delete", "split -l 9 a", "prisma db push", "alembic downgrade -1",
    ]),
    ("use: safe-services", "allow", [
        "aws --region r glue list-jobs --max-results 3", "az aks nodepool list -g g -o table", "gcloud beta run jobs describe j",
        "glab mr list --all", "docker compose logs --tail 9", "kubectl get secrets", "helm history a", "terraform state list",
        "brew deps a", "npm view @a/b version", "pip show a", "cargo search a",
    ]),
    ("use: safe-services", "", [
        "aws sts get-session-token", "aws secretsmanager batch-get-secret-value", "aws ssm get-parameter --name a --with-d",
        "aws s3api get-object --bucket b --key k out", "aws s3 ls --endp x", "aws configure get a", "aws iam list-users --cli-input-json file://a",
        "az storage account keys list", "az webapp config appsettings list", "az vm delete list", "az account get-access-token",
        "gcloud auth print-access-token", "gcloud secrets versions access 1", "gcloud compute ssh list", "gcloud run deploy list",
        "gh auth status -t", "gh api a -f b=c", "gh api https://a.example/b", "gh pr list -R a.example/b/c", "gh pr list -q env",
        "docker -H a ps", "docker inspect a", "docker compose config", "kubectl get secret,pod -ojson", "kubectl get -o yaml secrets",
        "kubectl get --raw /a", "kubectl -s a get pods", "helm get values a", "helm template a --post-renderer b", "helm lint /etc",
        "terraform output", "terraform plan", "brew info ./a.rb", "npm view git+ssh://a", "npm view a --registry b", "npm audit fix",
        "gcloud tasks queues pause get-orders", "gcloud sql instances reschedule-maintenance list-db", "az storage message get",
        "aws license-manager check-in-license", "aws s3control get-data-access", "aws codepipeline get-job-details",
        "aws athena get-session-endpoint", "aws lambda list-functions", "aws appsync list-api-keys", "az iot hub policy list",
        "gcloud iap oauth-clients list", "docker top web auxe", "docker container top web -o e", "glab api projects/1",
        "gh api repos/a/b/hooks", "kubectl cluster-info -n kube-system dump", "terraform providers -no-color mirror a",
        "npm fund --json a", "npm config get registry _authToken", "aws ecs describe-task-definition", "aws ec2 get-new-thing",
        "pip list --log a", "pip config list", "cargo tree --config a", "A=1 aws s3 ls", "aws s3 ls > a", "kubectl get $A",
    ]),
])  # fmt: skip
def test_lines(project, rules, decision, lines):
    judge = Judge(furnish(project), rules)
    assert {line: found for line in lines if (found := judge.line(line)) != decision} == {}


@pytest.mark.parametrize(("suite", "label", "rules", "least", "most"), [
    ("dcg", "stop", GUARDS, 0.85, 1),
    ("dcg", "pass", GUARDS, 0, 0.01),
    ("dippy", "allow", "use: safe-services", 0.75, 1),
    ("dippy", "prompt", "use: safe-services", 0, 0),
])  # fmt: skip
def test_the_public_suites(project, suite, label, rules, least, most):
    rows = map(json.loads, shared(f"data/guards/{suite}.jsonl").read_text().splitlines())
    lines = [row["line"] for row in rows if row["label"] == label]
    lines = [line for line in lines if label != "allow" or line.partition(" ")[0] in APPROVED]
    judge = Judge(furnish(project), rules)
    decided = sum(bool(judge.line(line)) for line in lines)
    print(f"{suite} {label}: {decided} of {len(lines)}")
    assert least <= decided / len(lines) <= most
