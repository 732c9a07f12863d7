"""Derives the AWS operations that `safe-services` approves from botocore's models: nox -s aws"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import botocore
import botocore.session
from botocore import xform_name

TARGET = Path(__file__).parent.parent / "runtime/hookc_runtime/shell/programs/aws_reads.py"
# The list ships with every project's hooks, so it keeps to the services in wide use.
SERVICES = """
acm apigateway apigatewayv2 appconfig application-autoscaling apprunner appsync athena autoscaling
backup batch bedrock budgets ce cloudformation cloudfront cloudtrail cloudwatch codeartifact
codebuild codecommit codedeploy codepipeline cognito-identity cognito-idp config docdb dynamodb ec2
ecr ecs efs eks elasticache elasticbeanstalk elb elbv2 emr es events firehose glue guardduty iam
kafka kinesis kms lambda logs opensearch organizations pricing rds redshift resourcegroupstaggingapi
route53 route53domains s3 s3control scheduler secretsmanager securityhub service-quotas ses sesv2
sns sqs ssm stepfunctions sts wafv2 xray
""".split()
NAME_IN_THE_CLI = {"s3": "s3api", "config": "configservice", "codedeploy": "deploy"}
READING = re.compile(
    r"(Admin|Batch|Transact)?(Get|List|Describe)[A-Z]|(Head|Lookup|Filter|Search|Simulate|Estimate)"
    r"|(Scan|Query|ValidateTemplate)$"
)
# Of a member of the output that can hold a credential.
CREDENTIAL = re.compile(
    r"(?i)(password|passphrase|secret(string|binary|value|key|accesskey)?|credentials?|token|"
    r"privatekey\w*|apikeys?|keymaterial|sharedkey|auth(orization|entication)?(code|key)|userdata|"
    r"connection(string|properties)|signedurl\w*|environment(variables)?|variables|"
    r"customergatewayconfiguration|headervalue|externalid|activationcode|privatekey)$"
)
NO_CREDENTIAL = re.compile(
    r"(?i)next|pagina|continuation|client(request)?token|idempoten|locktoken|changetoken|"
    r"(starting|creation|page|backward|forward)token|maxtokens"
)
SIGNED_LINK = re.compile(r"(?i)pre-?signed")
# Their models do not show it: they return stored values, or the link to some, as plain text.
ALSO_LEFT_OUT = re.compile(
    r"Secret(?!s$|VersionIds)Value|Password(?!Policy)|Token|Credentials|ApiKey|UsagePlanKey"
    r"|^GetParameter|(Instance|LaunchTemplate)(Attribute|Data)$|ConfigurationSettings|GetLayerVersion"
)


def members_of(shape: Any, seen: set[str]) -> Iterator[tuple[str, Any]]:
    if shape is None or shape.name in seen:
        return
    seen.add(shape.name)
    if shape.type_name == "structure":
        for name, member in shape.members.items():
            yield name, member
            yield from members_of(member, seen)
    elif shape.type_name in ("list", "map"):
        inner = shape.member if shape.type_name == "list" else shape.value
        yield "", inner
        yield from members_of(inner, seen)


def may_be_credential(name: str, shape: Any) -> bool:
    if shape.type_name in ("boolean", "integer", "long", "timestamp", "double", "float"):
        return False
    if getattr(shape, "enum", None) or NO_CREDENTIAL.search(name):
        return False
    is_link = shape.type_name == "string" and SIGNED_LINK.search(shape.documentation or "")
    return bool(shape.metadata.get("sensitive") or CREDENTIAL.search(name) or is_link)


def only_reads(operation: Any) -> bool:
    if not READING.match(operation.name) or ALSO_LEFT_OUT.search(operation.name):
        return False
    if operation.has_streaming_output or operation.has_event_stream_output:
        return False  # the CLI writes it to a file
    members = members_of(operation.output_shape, set())
    return not any(may_be_credential(name, shape) for name, shape in members)


def main() -> None:
    session, lines = botocore.session.get_session(), []
    for service in SERVICES:
        model = session.get_service_model(service)
        names = [name for name in model.operation_names if only_reads(model.operation_model(name))]
        rows = textwrap.wrap(
            " ".join(xform_name(name, "-") for name in names),
            88,
            break_on_hyphens=False,
            break_long_words=False,
        )
        lines.append(f'    "{NAME_IN_THE_CLI.get(service, service)}": (')
        lines += [*(f'        "{row} "' for row in rows), "    ),"]
    about = f"Written by `nox -s aws` from botocore {botocore.__version__}."
    head = f'"""The AWS operations that only read, and return no credential.\n\n{about}\n"""'
    TARGET.write_text("\n".join([head, "", "# fmt: off", "AWS_READS = {", *lines, "}", ""]))


if __name__ == "__main__":
    main()
