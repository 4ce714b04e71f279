// Stands in for a recogniser: it copies each test set in data/, and mishears the words in conf/model.json.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const mishears = new Map(Object.entries(JSON.parse(readFileSync("conf/model.json", "utf8"))));

for (const file of readdirSync("data").filter((name) => name.endsWith(".txt"))) {
  const folder = `exp/inference/${file.slice(0, -".txt".length)}`;
  const references = readFileSync(`data/${file}`, "utf8");
  const hypotheses = references.replace(/(?<= )\S+/g, (word) => mishears.get(word) ?? word);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/ref.scp`, references);
  writeFileSync(`${folder}/hyp.scp`, hypotheses);
}
