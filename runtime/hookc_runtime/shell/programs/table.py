"""What programs do with their arguments, after each program's manual.

A key is a program with its subcommands; `|` separates programs that share a row. A row lists:

    -o=ROLE    an option that takes a value (the role may be empty); `==` takes two
    -i?        an option whose value, if any, is attached
    -v!        an option with which the program runs nothing
    --name     an option with no value, listed so that abbreviations of it are recognised
    [abc]      letters that are options with no value
    -*=ROLE    the role of an unknown option's value
    ROLE       what the next operand is; `ROLE*` stands for all that remain
    +long      options are whole words after one dash, never bundled letters
    +letters   a letter that is not listed takes no value
    +count     -20 is an option
    +apart     a letter's value is always the next word
    +own       only for a program's own options: they end at the subcommand
    +ends      the words after the first operand are not this program's to check
    +bsd       in some versions, every word after the first operand is an operand
    +order     the last operand differs from the others
    +last      of an option that is given twice, the last value counts
    +exact     a rule about files approves it only with the options listed, as they are spelled
    +unsafe    the options after this are known to guards, and count as unknown for an approval

Guards try both readings of an unknown option: with a value, and with none.

Roles:

    read write edit   a file that is read, written, or both
    delete            a file or folder that is removed
    look              a path that is listed or inspected, not opened
    filter            a file-name pattern that picks what a search reads
    upload            a value that names a file to read after @ or <
    mount             a value that may start with a path to share, before a colon
    text              not a file
    script            a pattern or program: the first operand, unless an option gives it
    scriptfile        a file that holds the script
    dir               the folder to work in
    run               the start of a command that this program runs
    code line         shell code: this word, or all the remaining words
    source            code in another language
    program           the file of code that an interpreter runs

special_files.py has the programs whose files depend on more than position, such as cp and tar.
"""

from hookc_runtime.shell.programs.rows_git import GIT
from hookc_runtime.shell.programs.rows_reading import READING

_COPY = (
    "+order +letters [afinpRrTuv] -t= --target-directory= --recursive --archive --force --verbose "
    "--no-clobber --no-target-directory +unsafe -S= --suffix= --symbolic"
)
_DOCKER_RUN = (
    "+exact +ends [ditP] --rm --detach --interactive --tty --init --read-only -v=mount -e= --env= "
    "--volume=mount --env-file=look -p= --publish= --name= -w= --workdir= -u= --user= --network= "
    "--net= -l= --label= --entrypoint= --platform= -m= --memory= --cpus= -h= --hostname= --pull= "
    "--restart= --cidfile=write +unsafe --mount= --pid= --ipc= --uts= --userns= --cap-add= "
    "--device= --security-opt="
)
_CURL = (
    "+exact text* -*=upload [sSiIvfLkNGg46#] --silent --show-error --include --head --verbose "
    "--fail --fail-with-body --location --insecure --no-buffer --get --compressed --globoff "
    "--retry-connrefused -d=upload --data=upload --data-binary=upload --data-ascii=upload "
    "--data-raw= --data-urlencode=upload --url-query=upload --json=upload -F=upload --form=upload "
    "--form-string= -H=upload --header=upload -T=read --upload-file=read -o=write --output=write "
    "-D=write --dump-header=write -c=write --cookie-jar=write -b=read --cookie=read -X= --request= "
    "-u= --user= -A= --user-agent= -e= --referer= -m= --max-time= --connect-timeout= --retry= "
    "--retry-delay= -w=upload --write-out=upload -r= +unsafe [O] --remote-name -K=read "
    "--config=read --netrc-file=read --etag-compare=read --variable=upload --trace=write "
    "--trace-ascii=write --stderr=write --etag-save=write --libcurl=write --hsts=write "
    "--alt-svc=write --output-dir=write -x= --proxy= -C= -E= --cert= --key= --cacert= --url= "
    "--resolve= --connect-to= -U= -y= -Y= -z= --unix-socket="
)
_COMPOSE = "-f=look --file=look -p= --project-name= --profile= --env-file=look"

WRAPPERS = {
    "sudo": "run [AbBEHiKnPSs] --preserve-env? -u= -g= -h= -p= -C= -D=dir -R= -T= -U= -r= -t= "
    "--user= --group= --host= --prompt= --chdir=dir --chroot= --close-from= --role= --type= -l! "
    "-v! -V! -k -e! --list!",
    "doas": "run -u= -C=",
    "pkexec|run0": "run --user= -u=",
    "env": "run [i0v] -u= --unset= -C=dir --chdir=dir -S=line --split-string=line -P= -a= --argv0=",
    "command": "run [p] -v! -V!",
    "exec": "run -a=",
    "builtin|nohup|setsid|busybox|toybox|chronic|unbuffer|noglob|nocorrect|fakeroot|winpty": "run",
    "proxychains|proxychains4|torsocks|valgrind|rlwrap|dbus-run-session|cross-env": "run",
    "time": "run [alpv] -f= --format= -o=write --output=write",
    "timeout|gtimeout": "text run [v] --foreground --preserve-status -s= --signal= -k= "
    "--kill-after=",
    "nice": "run -n= --adjustment=",
    "ionice": "run -c= -n= -p! --class= --classdata=",
    "chrt|taskset": "text run -p!",
    "stdbuf": "run -i= -o= -e= --input= --output= --error=",
    "caffeinate": "+letters run -t= -w=",
    "chroot": "text run --userspec= --groups=",
    "flock": "+letters text run -w= -E= --timeout= --wait= -c=code --command=code",
    "strace|ltrace": "run -e= -o=write -p= -s= -u= -E= -P=",
    "xvfb-run": "run -n= -s= -e= -f= -p= -w= --server-args= --server-num=",
    "xargs": "run [0oprtx] --null --no-run-if-empty -a=read --arg-file=read -d= --delimiter= -E= "
    "-e? -I= -i? -J= -L= -l? -n= -P= -R= -S= -s= --max-args= --max-procs= --max-chars= --replace?",
    "parallel": "run -j= --jobs= -a=read -n= -N= -I= -S= --colsep=",
    "watch": "line -n= --interval= -d? -q=",
    "eval": "line",
    "trap": "code text* -l! -p!",
    "su|runuser": "text* -c=code --command=code -s= --shell= -g= -G= -u=",
    "script": "write -c=code --command=code",
    "nix-shell": "text* --run=code --command=code -p",
    "uv": "--directory=dir --project=look --cache-dir= --config-file= --color=",
    "uv run|uv tool run|uvx": "run [mqsv] --frozen --locked --no-sync --no-project --no-dev "
    "--all-extras --isolated --quiet --index-url= --with= --with-requirements= --with-editable= "
    "-p= --python= --from= --extra= --group= --package= --env-file= --index= "
    "--only-group= --no-group= -w=",
    "poetry|pdm|pipenv|hatch|rye|pixi": "-C=dir --directory=dir",
    "poetry run|pdm run|pipenv run|hatch run|rye run|pixi run|bundle exec|rbenv exec": "run",
    "pyenv exec|asdf exec|volta run|yarn exec|yarn dlx|bun x|dotenv run": "run",
    "pipx run": "run --spec= --python=",
    "conda run|mamba run|micromamba run": "run -n= --name= -p= --prefix= --cwd=dir",
    "direnv exec|aws-vault exec|chamber exec|nvm exec": "text run",
    "op run|doppler run|infisical run|railway run|devbox run|fnm exec|mise exec|mise x": "run",
    "corepack|xcrun": "run",
    "nix develop|nix shell": "text* -c=run --command=run",
    "sops exec-env": "look code",
    "dotenv": "run -e= -c= -v= -p=",
    "env-cmd|dotenvx run": "run -e= -f= --file= --env-file=",
    "concurrently": "code* -n= --names= -c= --prefix-colors= -p= --prefix= -m= -s= --success=",
    "tmux new|tmux new-session|tmux new-window": "+letters line -s= -n= -t= -c=dir",
    "wsl": "run [e] --exec -d= --distribution= -u= --user= --cd=",
    "npx|bunx|pnpx|npm exec|npm x|pnpm exec|pnpm dlx": "run [yq] --yes --no-install -p= "
    "--package= -c=code --call=code",
    "git submodule foreach": "line",
    "git bisect run": "run",
}

SHELLS = "sh|bash|dash|zsh|ksh|ash|mksh|fish|csh|tcsh"

WINDOWS_SHELLS = ("pwsh", "powershell", "cmd")

INTERPRETERS = {
    SHELLS: "+letters program --login --norc --noprofile --posix -o= -O= --rcfile=read "
    "--init-file=read",
    "source|.": "program",
    "python|python2|python3|pypy3": "+letters program -c=source -m=run -W= -X=",
    "node|nodejs": "program -e=source --eval=source -p=source --print=source -r= --require= --run=",
    "ruby": "+letters program -e=source -r= -I= -i? -C=dir",
    "perl": "+letters program -e=source -E=source -I= -M? -m? -i? -F? -0?",
    "php": "program -r=source -d= -f=read",
    "pwsh|powershell": "program +long -c=source -Command=source",
}

FILE_PROGRAMS = {
    # Readers
    "zcat|bzcat|xzcat|cksum|b2sum|md5|sum": "read*",
    "more|most|view|zless|pv|envsubst|readelf|objdump|open|xdg-open|dotenv-linter": "read*",
    "less": "read* -o=write -O=write -p= -x=",
    "bat|batcat": "read* -l= --language= -r= --line-range= --style= --theme= --pager=",
    "join": "read* -1= -2= -a= -e= -j= -o= -t= -v=",
    "fmt|pr": "read* -w=",
    "expand|unexpand": "read* -t=",
    "shuf": "read -o=write --output=write -n= -i=",
    "split|csplit": "+letters read text* -a= -b= -l= -n= -C= -t= -f=",
    "base64|base32|basenc": "read* -w= -b= --wrap= -o=write --output=write --input=read --decode",
    "iconv": "read* -f= -t= -o=write --output=write",
    "sdiff|diff3|colordiff|vimdiff": "read* -U= -C= -I= -x= -X=read -F= -L= -W= --label= "
    "--exclude= --from-file=read --to-file=read --recursive",
    "ag|ack": "script read* -A= -B= -C= -G= -m= --ignore=",
    "yq": "+letters script read* -o= -p= -I= --inplace",
    "openssl": "text* +long -in=read -key=read -inkey=read -out=write -keyout=write",
    "gpg|age": "read* -o=write --output=write -r= --recipient= -u=",
    "sqlite3": "edit text* +long -cmd= -init=read",
    "mail|mailx|mutt": "text* -a=read -A=read -s=",
    "pbcopy|xclip|wl-copy": "read* +long -selection= -sel=",
    # Listers
    "exa|eza": "look* -I= -w= --recursive",
    # Editors and writers
    "vi|vim|nvim|ex|ed|nano|pico|emacs|emacsclient|micro|hx|code|subl|gedit|sudoedit": "edit* "
    "-c= -u= -S= --cmd= --eval=",
    "tee|sponge": "write* --append",
    "touch": "+exact +bsd write* [acm] -d= -t= -r=look --date= --reference=look",
    "truncate": "write* -s= --size= -r=look --reference=look",
    "fallocate": "write* -l= -o= --length= --offset=",
    "mkdir|mkfifo": "+exact +bsd write* [pv] -m= --mode= --parents --verbose",
    "dos2unix|unix2dos": "edit*",
    "patch": "+letters edit read -i=read --input=read -o=write --output=write -p= -d=dir -r=write",
    "chmod|chown|chgrp|chattr": "--recursive --reference=look --from=",
    "setfacl": "write* -m= -x= -M=read --recursive",
    "dd": "",
    # Copy, move, delete
    "cp|mv|gcp|gmv": "+exact +bsd " + _COPY,
    "ln": _COPY,
    "install": _COPY + " -m= --mode= -o= --owner= -g= --group= --directory",
    "rm|grm": "+letters delete* --recursive --force --dir --no-preserve-root",
    "rmdir|unlink|trash|trash-put|rimraf": "delete*",
    "shred": "write* -n= -s= --iterations= --size= --random-source=read",
    "find|gfind": "+long",
    # Archives
    "tar|gtar|bsdtar": "-f= --file= -C= --directory= -T=read --files-from=read -X=read -I= "
    "--exclude= --exclude-from=read --create --append --update --extract --get --list "
    "--remove-files --transform= --strip-components=",
    "zip": "+letters write read* -x= -i= -P= -b= -n= -t=",
    "unzip": "+letters read text* -d=write -x= -P=",
    "7z|7za|7zr": "+letters text edit read*",
    "gzip|gunzip|bzip2|bunzip2|xz|unxz|zstd": "read* -S= -o=write --stdout --keep --list --test",
    # Transfers
    "curl": _CURL,
    "wget": "text* -O=write --output-document=write -o=write -a=write -P=write -i=read "
    "--input-file=read --post-file=read --body-file=read --config=read --load-cookies=read "
    "--post-data= --header= -U= -T= -t= -e=",
    "http|https|xh": "upload* -o=write --output=write -a= --auth=",
    "scp": "+order +letters -i= -P= -o= -F= -J= -l= -c= -S=",
    "rsync": "+order +letters -e= --rsh= --exclude= --include= --filter= -f= --exclude-from=read "
    "--include-from=read --files-from=read --port= --chmod= --chown= --dry-run",
    "aws s3 cp|aws s3 mv|aws s3 sync|gsutil cp|gcloud storage cp|rclone copy|rclone copyto": "",
    "docker cp|podman cp|kubectl cp": "",
    "gh gist create": "read* -d= --desc= -f= --filename=",
    "gh release upload": "text read*",
}

OTHERS = {
    "docker|podman": "+own -H= --host= -c= --context= --config= -l= --log-level=",
    "docker run|docker create|podman run": _DOCKER_RUN,
    "docker build|podman build|docker buildx build": "+exact look* [q] -t= --tag= -f=look --pull "
    "--file=look --build-arg= --target= --platform= --network= --label= --progress= --no-cache "
    "--quiet --load --iidfile=write +unsafe --secret= --ssh= -o= --output=",
    "docker compose|docker-compose": _COMPOSE,
    "kubectl|oc": "+last -n= --namespace= --context= --kubeconfig= --cluster= --user= -s= "
    "--server= -f= --filename= -l= --selector= -o= --output= -c= --container= --from-file=upload "
    "--from-env-file=read",
    "helm": "-n= --namespace= --kube-context= --kubeconfig= -f=look --values=look --set=",
    "terraform|tofu|terragrunt": "+long -chdir=dir -var= -var-file= -target=",
    "pulumi": "-C=dir --cwd=dir -s= --stack=",
    "aws": "--profile= --region= --output= --endpoint-url= --query=",
    "gcloud": "--project= --account= --configuration= --zone= --region= --format=",
    "gh": "-R= --repo= -b= --body= -t= --title= --body-file=read --input=read",
    "npm": "--prefix=dir -C=dir -w= --workspace= --registry= --loglevel= --userconfig= --global "
    "-ws --workspaces --cache= --tag= --omit= --include= --script-shell= --access= --otp=",
    "pnpm": "-C=dir --dir=dir -F= --filter= --registry= --global --reporter= --loglevel= "
    "--workspace-concurrency= --workspace-root --workspace",
    "yarn": "--cwd=dir --registry= --global --include= --exclude= --from= -j= --jobs=",
    "bun": "--cwd=dir --registry= --global -F= --filter= --env-file= --elide-lines= --shell=",
    "just": "-f=look --justfile=look -d= --working-directory= --set== -c= --command= --shell= "
    "--shell-arg= --color= --chooser= -E= --dotenv-path= --dotenv-filename= --tempdir= --list",
    "pip|pip3|uv pip": "-r=look --requirement=look -c=look -e=look -i= --index-url= "
    "--extra-index-url= -f= --find-links= -t=write --target=write --prefix=write --root=write",
    "cargo": "-C=dir --config= -Z= --color= -p= --package= --manifest-path=look --features= "
    "--target-dir=write",
    "go": "+long -C=dir -o=write -run= -tags= -exec= -toolexec= -ldflags= -coverprofile=write",
    "make|gmake": "-C=dir --directory=dir -f=look --file=look --makefile=look -I= "
    "--include-dir= -o= -W= -j? -l? -O? -E= --eval= --dry-run --just-print",
    "psql": "-c= --command= -d= --dbname= -h= --host= -p= --port= -U= --username= -f=read "
    "--file=read -o=write -v=",
    "mysql|mariadb": "-e= --execute= -h= --host= -P= -u= --user= -p? -D= --database=",
    "redis-cli": "-h= -p= -a= -n= -u=",
    "ssh": "-i= -p= -l= -o= -F= -J= -L= -R= -D= -b= -c= -E= -W=",
    "systemctl": "-H= -M= -t= -p=",
}

# Before a subcommand, only these leave a command fit for approval: `git -c` can run anything.
HARMLESS_OWN_OPTIONS = "-C --no-pager -P --no-optional-locks -q --quiet --silent --filter -F"

# These change neither what the command after them does nor its exit status.
TRANSPARENT = "time timeout gtimeout nice ionice nohup command stdbuf caffeinate"

ROWS = {
    key: row
    for table in (WRAPPERS, INTERPRETERS, READING, FILE_PROGRAMS, GIT, OTHERS)
    for keys, row in table.items()
    for key in keys.split("|")
}
ROWS["uv tool"] = ROWS["git submodule"] = ROWS["git bisect"] = ROWS["docker buildx"] = ""
ROWS["aws s3"] = ROWS["gcloud storage"] = ROWS["gh gist"] = ROWS["gh release"] = ""
