# Shells and interpreters.
# docs/programs.md explains the keys.

sh, bash, dash, zsh, ksh, ash, mksh, fish, csh, tcsh:
  operands: [script]
  flags: --login --norc --noprofile --posix
  values: -o -O
  options: {--rcfile|--init-file: reads}
  traits: [unknown-letters-are-flags]
  effects: [is-a-shell]
  starts: script
  examples:
    stops: ["sh -c 'git push -f'"]

source, .:
  operands: [script]
  starts: script

python, python2, python3, pypy3:
  operands: [script]
  values: -W -X
  options: {-c: code, -m: command}
  traits: [unknown-letters-are-flags]

node:
  operands: [script]
  values: -r --require --run
  options: {-e|--eval|-p|--print: code}
  starts: package-scripts

ruby:
  operands: [script]
  values: -r -I
  attached_values: -i
  options: {-e: code, -C: folder}
  traits: [unknown-letters-are-flags]
  reader: in-place

perl:
  operands: [script]
  values: -I
  attached_values: -M -m -i -F -0
  options: {-e|-E: code}
  traits: [unknown-letters-are-flags]
  reader: in-place

php:
  operands: [script]
  values: -d
  options: {-r: code, -f: reads}

pwsh, powershell:
  operands: [script]
  options: {-c|-Command: code}
  traits: [single-dash-options]
  starts: script

nodejs: {like: node}

django: {like: django-admin}
