import { openLink } from "./net/link";
import { watchToken } from "./net/token";
import { calibration } from "./panels/calibration";
import { diagnostics } from "./panels/diagnostics";
import { diagram } from "./panels/diagram";
import { editor } from "./panels/editor";
import { guide } from "./panels/guide";
import { hand } from "./panels/hand";
import { handles } from "./panels/handles";
import { legend } from "./panels/legend";
import { moves } from "./panels/moves";
import { newGame } from "./panels/new-game";
import { noticeList } from "./panels/notices";
import { overlay } from "./panels/overlay";
import { page } from "./panels/page";
import { picture } from "./panels/picture";
import { setups } from "./panels/setups";
import { sound } from "./panels/sound";
import { status } from "./panels/status";
import { typedMove } from "./panels/typed-move";
import { undo } from "./panels/undo";
import { type App, initialState, type State } from "./state";

const panels = [
  page,
  guide,
  picture,
  overlay,
  calibration,
  handles,
  hand,
  status,
  legend,
  noticeList,
  sound,
  diagram,
  moves,
  typedMove,
  undo,
  editor,
  newGame,
  diagnostics,
  setups,
];

let state = initialState;
const link = openLink(update);
const app: App = { state: () => state, update, send: link.send, ask: link.ask, call: link.call };
const renders = panels.map((panel) => panel(app));

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const render of renders) render(state);
}

watchToken(link.useToken);
