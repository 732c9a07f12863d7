# Containers and clusters.
# docs/programs.md explains the keys.

docker:
  prints_secrets: [compose config|convert]
  values: -H --host -c --context --config -l --log-level
  traits: [options-end-at-subcommand]
  verbs:
    destroys:
      - rm|rmi -f|--force
      - prune
      - push
      - build|buildx --push
      - volume|secret|config|service|stack|node rm|remove
      - swarm leave
      - down --rmi
    reads:
      - ps|images|logs|port|stats|events|diff|info|version|search|help
      - top * $
      - container|image|network|volume|context|service|stack|node|plugin|config|secret|buildx|compose ls|list|ps
      - container logs|port|stats|diff
      - container top * $
      - network|node|context|manifest|trust inspect
      - system df|info|events
      - compose logs|top|images|port|version
      - service logs
      - stack services
      - buildx du|version
      - buildx imagetools inspect
    within: 3
    harmless_options: -a --all -q --quiet -f --filter --follow --format -n --tail --last -l
      --latest -s --size --since --until -t --timestamps --details --no-stream --digests -v
      --verbose --pretty --limit --services --status --no-color --no-log-prefix --raw --human
      --tree

docker cp, kubectl cp: {reader: copy}

docker run, docker container run:
  flags: &run-flags -d -i -t -P --rm --detach --interactive --tty --init --read-only --privileged
    --quiet --no-healthcheck --publish-all --sig-proxy --oom-kill-disable -q
  values: &run-values -e --env -p --publish --name -w --workdir -u --user --network --net -l
    --label --entrypoint --platform -m --memory --cpus -h --hostname --pull --restart --mount
    --pid --ipc --uts --userns --cap-add --device --security-opt --volumes-from
  options: {-v|--volume: mounts, --env-file: lists, --cidfile: writes}
  never_approved: &run-never-approved --mount --pid --ipc --uts --userns --cap-add --device
    --security-opt --privileged --quiet --no-healthcheck --publish-all --sig-proxy
    --oom-kill-disable -q --volumes-from
  traits: [passes-the-rest-on, all-options-listed]
  starts: container

docker create:
  flags: *run-flags
  values: *run-values
  options: {-v|--volume: mounts, --env-file: lists, --cidfile: writes}
  never_approved: *run-never-approved
  traits: [passes-the-rest-on, all-options-listed]

docker build, docker buildx build:
  operands: lists
  flags: -q --pull --no-cache --quiet --load
  values: -t --tag --build-arg --target --platform --network --label --progress --secret --ssh -o
    --output
  options: {-f|--file: lists, --iidfile: writes}
  never_approved: --secret --ssh -o --output
  traits: [all-options-listed]

docker compose:
  values: -p --project-name --profile
  options: {-f|--file|--env-file: lists}

docker exec, docker container exec, docker compose exec, docker compose run:
  flags: -d -i -t -T -P -q --detach --interactive --tty --privileged --no-tty --no-TTY --no-deps
    --rm --build --service-ports --remove-orphans --quiet
  values: -e --env -u --user -w --workdir --entrypoint
  starts: container
  examples:
    stops: [docker exec -it -u root db dropdb app]

podman, nerdctl:
  like: docker
  examples:
    stops: [podman compose down -v, podman push a/b, nerdctl volume prune]
    passes: [podman ps]

docker-compose, podman-compose:
  like: docker compose
  examples:
    stops: [docker-compose down --rmi all, podman-compose down -v]

kubectl:
  prints_secrets:
    - get secret|secrets|secret/*|secrets/* yaml|json|jsonpath*|go-template*|-oyaml|-ojson*
    - config view --raw|--flatten
    - create token
  values: -n --namespace --context --kubeconfig --cluster --user -s --server -f --filename -l
    --selector -o --output -c --container
  options: {--from-file: uploads, --from-env-file: reads}
  traits: [last-value-wins]
  verbs:
    destroys: [drain, replace|apply --force|--prune]
    reads:
      - get|describe|logs|top|explain|events|wait|version|api-resources|api-versions|help
      - cluster-info $
      - auth can-i|whoami
      - rollout status|history
      - config current-context|get-contexts|get-clusters
      - plugin list
    within: 1
    usual_verbs: true
    harmless_options: -n --namespace --context -A --all-namespaces -o --output -l --selector
      --field-selector -w --watch --sort-by --show-labels --no-headers -L --label-columns -c
      --container --containers --all-containers --follow -p --previous --since --since-time --tail
      --timestamps --prefix --for --timeout --namespaced --api-group --verbs --list --client
      --short --recursive --revision --ignore-not-found --show-kind --all -f
    shows_secrets: '(?i)^describe.*secret|secret.* --?o(?!(?:utput)?[ =]?(?:name|wide)\b)|-o.*secret|-file\b|^(?!logs).* -f'

kubectl exec, kubectl run:
  flags: -i -t -q --stdin --tty --quiet --rm
  traits: [last-value-wins]
  starts: container

oc: {like: kubectl}

helm:
  values: -n --namespace --kube-context --kubeconfig --set
  options: {-f|--values: lists}
  verbs:
    destroys: [push, upgrade|rollback --force]
    spares: [repo, plugin]
    reads:
      - list|ls|history|version|help|template|lint|verify|status
      - completion *
      - show|inspect|search *
      - repo|plugin|dep|dependency list|ls
    within: 2
    usual_verbs: true
    harmless_options: -n --namespace --kube-context -A --all-namespaces -a --all -o --output
      --failed --deployed --pending --uninstalled --superseded --filter --max --short -q --version
      --versions -l --devel -f --values --set --set-string --include-crds --no-hooks -s
      --show-only --strict --revision
    shows_secrets: "^status.* --?o"

argocd, argo, flux, tkn, crane, skopeo, oras:
  verbs:
    within: 4
    usual_verbs: true
