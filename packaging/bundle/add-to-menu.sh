#!/bin/sh
# Adds gmtool to this user's applications menu. Run it again after moving this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps"
cp "$here/gmtool.png" "$data/icons/hicolor/256x256/apps/"

# A desktop entry wants these characters escaped twice over.
program=$(printf '%s' "$here/gmtool" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/gmtool.desktop"
  printf 'Exec="%s"\n' "$program"
} > "$data/applications/gmtool.desktop"
echo "$data/applications/gmtool.desktop"
