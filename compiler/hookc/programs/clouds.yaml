# Clouds and their infrastructure. The AWS operations that only read are derived by `nox -s aws`.
# docs/programs.md explains the keys.

aws:
  prints_secrets:
    - configure export-credentials
    - configure get *secret*|*token*
    - secretsmanager get-secret-value|batch-get-secret-value
    - ssm get-parameter* --with-decryption
    - ecr get-login-password
    - sts get-session-token|assume-role
    - iam create-access-key
  values: --profile --region --output --endpoint-url --query --color --cli-read-timeout
  verbs:
    destroys:
      - s3 sync --delete
      - ssm put-parameter --overwrite
      - change-resource-record-sets
      - secretsmanager update-secret|put-secret-value|rotate-secret
      - kms disable-key
      - release-address
      - publish-package-version
    spares: [configure, sqs delete-message, cancel-key-deletion]
    reads: [s3 ls, logs tail, configure list|list-profiles, help, "* help"]
    within: 2
    usual_verbs: true
    harmful_options: --endpoint-url --ca-bundle --no-verify-ssl --debug --with-decryption
      --include-value --include-values --cli-input-json --cli-input-yaml --cli-auto-prompt
      --outfile --priv-launch-key
  examples:
    stops: [aws --profile p ecr batch-delete-image]
    passes: [aws s3api list-deleted-things]

aws s3 cp, aws s3 mv, aws s3 sync, gsutil cp, gcloud storage cp:
  reader: copy
  effects: [sends-files]

awscli: {like: aws}

az:
  prints_secrets: [account get-access-token, keyvault secret show, storage account keys list]
  values: --subscription
  effects: [sends-http]
  verbs:
    destroys: [keys renew|regenerate, storage blob upload|upload-batch --overwrite]
    spares: [extension, config, account clear, cache]
    reads:
      - version|find|help
      - account|group|resource|vm|vmss|disk|snapshot|image|aks|acr|keyvault list|show
      - webapp|functionapp|staticwebapp|provider|feature|extension|identity|lock list|show
      - cosmosdb|redis|tag list|show
      - account list-locations
      - group exists
      - vm list-sizes|list-skus|list-ip-addresses|list-usage|get-instance-view
      - vm image list|show|list-offers|list-skus|list-publishers
      - aks get-versions|get-upgrades
      - aks nodepool list|show
      - acr repository list|show|show-tags|show-manifests
      - acr show-usage|check-name
      - appservice plan list|show
      - webapp list-runtimes
      - webapp deployment slot list
      - functionapp function list
      - containerapp list
      - containerapp env|revision list
      - storage account list|show|show-usage
      - storage container|blob|share|queue|table|file list|exists
      - storage container|blob|share|file show
      - keyvault secret|key|certificate list|list-versions
      - keyvault key|certificate show
      - network vnet|nsg|nic|public-ip|lb|route-table|private-endpoint list|show
      - network vnet subnet|peering list|show
      - network nsg rule list|show
      - network dns|private-dns zone list|show
      - network dns record-set list
      - network dns record-set a|aaaa|cname|mx|ns|txt list|show
      - network application-gateway list
      - sql server|db|elastic-pool list|show
      - sql server firewall-rule list|show
      - postgres|mysql flexible-server|server list|show
      - cosmosdb sql database|container list|show
      - role assignment list
      - role definition list
      - ad user|group|sp|app list|show
      - ad signed-in-user show
      - policy definition|assignment list|show
      - deployment group|sub list
      - monitor metrics list|list-definitions
      - monitor activity-log list
      - monitor log-analytics workspace list|show
      - servicebus|eventhubs namespace list|show
      - servicebus queue|topic list|show
      - eventhubs eventhub list|show
      - cognitiveservices account list|show|list-models|list-skus
      - cognitiveservices account deployment list|show
      - devops project|team list|show
      - repos list|show
      - repos pr list|show
      - pipelines list
      - pipelines runs|build list
      - boards work-item show
      - cognitiveservices model list
      - network list-usages
      - sql db list-editions
      - cosmosdb mongodb database|collection list
      - policy state list
      - advisor recommendation list
      - sshkey|apim list
      - storage container show-permission
      - bicep version|list-versions
    within: 7
    usual_verbs: true
    harmful_options: --debug --file --destination --output-file --blob-endpoint --queue-endpoint
      --table-endpoint --file-endpoint --endpoint --connection-string --url --uri --show-secrets
      --show-values --include-keys --expand-keys --org --organization --server-url --hostname
      --path --log-file

gcloud:
  prints_secrets: [auth print-access-token|print-identity-token, secrets versions access]
  values: --project --account --configuration --zone --region --format
  verbs:
    destroys: [storage rsync --delete-unmatched-destination-objects, secrets versions disable]
    spares: [config, components, auth]
    reads:
      - version|info|help
      - topic *
      - auth list
      - config list|get|get-value
      - config configurations list|describe
      - components list
      - projects|organizations list|describe|get-iam-policy
      - services list
      - compute instances list
      - compute disks|images|snapshots|networks|firewall-rules|addresses|routes list|describe
      - compute zones|regions|machine-types|operations|forwarding-rules|url-maps list|describe
      - compute health-checks|instance-groups|target-pools list|describe
      - compute networks subnets list|describe
      - compute instances describe|get-iam-policy
      - container clusters list
      - container node-pools|images|operations list|describe
      - container images list-tags
      - container get-server-config
      - run services|jobs|revisions list|describe
      - run regions list
      - run services get-iam-policy
      - run services|jobs logs read
      - functions list
      - functions logs read
      - app describe
      - app services describe
      - iap web get-iam-policy
      - compute ssl-certificates list|describe
      - certificate-manager certificates list|describe
      - app services|versions|instances list
      - app logs read
      - sql instances|databases|backups|operations list|describe
      - sql tiers list
      - storage ls|du
      - storage buckets|objects list|describe
      - iam roles|service-accounts list|describe
      - iam service-accounts get-iam-policy
      - iam service-accounts keys list
      - secrets list|describe|get-iam-policy
      - secrets versions list|describe
      - kms keyrings|keys list|describe
      - dns managed-zones|record-sets list|describe
      - pubsub topics|subscriptions list|describe
      - logging read
      - logging logs|sinks|metrics list
      - artifacts repositories|packages list|describe
      - artifacts docker images|tags list
      - builds list|log
      - tasks queues list|describe
      - scheduler jobs list
      - billing accounts|projects list|describe
      - spanner instances|databases list|describe
      - firestore databases list|describe
    within: 7
    usual_verbs: true
    harmful_options: --log-http --flags-file --access-token-file --impersonate-service-account
      --show-log --verbosity --trace-token --out-file --output-file --destination
      --run-diagnostics --public-key-file --attestation-file --public-key-format --endpoint
      --log-filter

gsutil:
  verbs:
    destroys: [rsync -d]
    within: 2
    usual_verbs: true

terraform:
  values: -var -var-file -target
  options: {-chdir: folder}
  traits: [single-dash-options]
  verbs:
    destroys: [workspace delete, state push, force-unlock, taint, apply -replace]
    reads: [version|modules|help, providers $, state list, workspace list|show, metadata functions]
    within: 2
    harmless_options: -json -no-color -id

tofu: {like: terraform}

terragrunt:
  values: -var -var-file -target
  options: {-chdir: folder}
  traits: [single-dash-options]

pulumi:
  values: -s --stack
  options: {-C|--cwd: folder}
