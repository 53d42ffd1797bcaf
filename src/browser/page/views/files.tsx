// The project's files, as tabs or as a tree, and the editor under them.

import type { VNode } from "preact";
import { words } from "../language";
import { pick, readChosen } from "../project/importing";
import { baseName, folderOf, isFolder } from "../project/project";
import { isUnicodeData } from "../project/text";
import { problems, reading, shownText } from "../state/checking";
import { addFiles, convert, deleteFile, newFile, renameFile, showFile } from "../state/files";
import { project } from "../state/project";
import { downloadFile } from "../state/sharing";
import { shownPath } from "../state/view";
import { Editor } from "./editor/editor";
import { Button, Menu } from "./parts";

const MAX_TABS = 6;

export function Source(): VNode {
  const said = words.value;
  const [path, { files }] = [shownPath.value, project.value];
  const isTree = files.size > MAX_TABS || [...files.keys()].some((one) => one.includes("/"));

  return (
    <section id="source" aria-label={said.source}>
      <div class="tabs">
        <nav aria-label={said.files}>
          {(isTree ? [path] : [...files.keys()].sort(byName))
            .filter((one) => files.has(one))
            .map((one) => (
              <FileButton key={one} path={one} label={one} />
            ))}
        </nav>
        <Menu label={said.addFile} icon="plus" class="to-left">
          <Button label={said.newFile} action={newFile} />
          <Button
            label={said.addFiles}
            action={async () => addFiles(await readChosen(await pick("files")))}
          />
        </Menu>
        {files.has(path) && (
          <Menu label={said.thisFile} icon="more" class="to-left">
            <Button label={said.download} action={() => downloadFile(path)} />
            <Button label={said.rename} action={() => renameFile(path)} />
            <Button label={said.remove} action={() => deleteFile(path)} />
          </Menu>
        )}
      </div>
      {isUnicodeData(project.value, path, reading.value) && (
        <p class="banner">
          <span>{said.isUnicode}</span>
          <Button label={said.convertFile(baseName(path))} action={() => convert(path)} />
        </p>
      )}
      <div class="desk">
        {isTree && (
          <nav id="tree" aria-label={said.folders}>
            <Folder path="" inside={childrenByFolder([...files.keys()])} />
          </nav>
        )}
        <Editor />
        {shownText.value === null && (
          <p class="no-text">
            {files.has(path) ? said.notText(files.get(path)?.length ?? 0) : said.noFile}
          </p>
        )}
      </div>
    </section>
  );
}

function byName(one: string, other: string): number {
  return Number(isFolder(other)) - Number(isFolder(one)) || one.localeCompare(other);
}

function childrenByFolder(paths: string[]): Map<string, Set<string>> {
  const inside = new Map<string, Set<string>>();
  for (let path of paths) {
    for (; path; path = folderOf(path))
      inside.set(folderOf(path), (inside.get(folderOf(path)) ?? new Set<string>()).add(path));
  }
  return inside;
}

function FileButton({ path, label }: { path: string; label: string }): VNode {
  const hasError = problems.value.some((one) => one.place.path === path && !one.is_warning);
  const classes = [hasError && "has-error", path === project.value.main && "program"];
  return (
    <Button
      label={label}
      class={classes.filter(Boolean).join(" ")}
      isPressed={path === shownPath.value}
      action={() => showFile(path)}
    />
  );
}

function Folder({ path, inside }: { path: string; inside: Map<string, Set<string>> }): VNode {
  const item = (child: string): VNode => {
    if (!isFolder(child)) return <FileButton path={child} label={baseName(child)} />;
    return (
      <details open={shownPath.value.startsWith(child) || undefined}>
        <summary>{baseName(child)}</summary>
        {inside.has(child) ? (
          <Folder path={child} inside={inside} />
        ) : (
          <Button
            label={words.value.removeEmptyFolder}
            class="quiet"
            action={() => deleteFile(child)}
          />
        )}
      </details>
    );
  };
  return (
    <ul>
      {[...(inside.get(path) ?? [])].sort(byName).map((child) => (
        <li key={child}>{item(child)}</li>
      ))}
    </ul>
  );
}
