// The game as the server last told it.
export const game = { view: { version: -1, decks: [], lists: [], findings: [], history: {} }, pieces: new Map() };

const successors = new Map(); // each key from before a restart, with its new one

// Keys are new when the server is started again. An entry is then known by what it holds, since a game with
// errors has no pieces; or else by its piece's id, if no other has that.
export const currentKey = (key) => (successors.has(key) ? currentKey(successors.get(key)) : key);

function mapOldKeys(view) {
  const now = indexPiecesById(view);
  for (const [id, old] of indexPiecesById(game.view)) {
    const next = old && now.get(id);
    if (next) for (const key of ["key", "entry"]) if (old[key] !== next[key]) successors.set(old[key], next[key]);
  }
  for (const [digest, key] of Object.entries(game.view.entries ?? {})) {
    if (digest in view.entries) successors.set(key, view.entries[digest]);
  }
}

function indexPiecesById(view) {
  const found = new Map();
  for (const deck of view.decks) {
    for (const piece of deck.pieces) found.set(`${deck.name}/${piece.id}`, found.has(`${deck.name}/${piece.id}`) ? null : piece);
  }
  return found;
}

export function update(view) {
  if (view.run !== game.view.run) mapOldKeys(view);
  const settled = !view.analysing && !view.stale;
  const pieces = new Map();
  view.findings.forEach((finding, number) => Object.assign(finding, { number, save: view.save }));
  for (const deck of view.decks) {
    for (const piece of deck.pieces) {
      const old = !settled && game.pieces.get(piece.key);
      const found = piece.findings.map((number) => view.findings[number]);
      // Until a save is analysed, what was said before it stays, faded, so that nothing jumps or vanishes.
      const said = old ? { captions: old.captions, example: old.example, found: addEarlierFindings(found, old.found) } : { found };
      pieces.set(piece.key, Object.assign(piece, said, { deck }));
    }
  }
  view.decks.sort((one, other) => Number(other.dealt) - Number(one.dealt));
  Object.assign(game, { view, pieces, settled });
}

export function addEarlierFindings(found, earlier) {
  const gone = earlier.filter((old) => !old.pinned && !found.some((each) => each.code === old.code));
  return [...found, ...gone.map((old) => ({ ...old, earlier: true }))];
}

export const saveId = () => `${game.view.run}-${game.view.save}`; // which no restart repeats
export const anyOutdated = () => [...game.pieces.values()].some((each) => each.outdated);
export const canEdit = () => game.view.read_only === false;
