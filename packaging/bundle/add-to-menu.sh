#!/bin/sh
# Adds gmtool to this user's applications menu, and has it open .gmtool files.
# Run it again after moving this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps" "$data/mime/packages"
cp "$here/gmtool-mime.xml" "$data/mime/packages/gmtool.xml"
cp "$here/gmtool.png" "$data/icons/hicolor/256x256/apps/"

# A desktop entry wants these characters escaped twice over.
program=$(printf '%s' "$here/gmtool" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/gmtool.desktop"
  printf 'Exec="%s" %%F\n' "$program"
} > "$data/applications/gmtool.desktop"
# A desktop that lacks these tools keeps no such caches.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "$data/applications/gmtool.desktop"
