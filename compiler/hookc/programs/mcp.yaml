# MCP tools that the general rules would misread. A key is the tool's name in small letters, with _
# between its words, whatever its server is called.

# The reference servers: filesystem, git and memory
mcp__search_files, mcp__directory_tree, mcp__get_file_info:
  mcp: {files: {path: look}}
mcp__git_add:
  mcp: {runs: "git -C {repo_path} add -- {files}"}
mcp__git_commit:
  mcp: {runs: "git -C {repo_path} commit -m {message}"}
mcp__git_checkout:
  mcp: {runs: "git -C {repo_path} switch {branch_name}"}
mcp__delete_entities, mcp__delete_observations, mcp__delete_relations:
  mcp: {}

# Desktop Commander
mcp__start_process:
  mcp: {runs: "{command...}"}
mcp__interact_with_process:
  mcp: {runs: "{input...}"}
mcp__force_terminate:
  mcp: {}

# AWS
mcp__call_aws:
  mcp: {runs: "{cli_command...}"}

# Kubernetes
mcp__kubectl_delete:
  mcp: {runs: "kubectl delete {resourceType} {name}", destroys: true}
mcp__node_management:
  mcp: {runs: "kubectl {operation} {nodeName}"}
mcp__kubectl_generic:
  mcp: {runs: "kubectl {command} {subCommand} {resourceType} {name} {args}"}
mcp__exec_in_pod, mcp__pods_exec:
  mcp: {runs: "kubectl exec {name} -- {command}"}
mcp__cleanup_pods:
  mcp: {destroys: true}

# Supabase and Neon
mcp__reset_branch, mcp__reset_from_parent:
  mcp: {destroys: true}

# Playwright
mcp__browser_file_upload, mcp__browser_drop:
  mcp: {files: {paths: read}}
mcp__browser_run_code, mcp__browser_evaluate:
  mcp: {}
