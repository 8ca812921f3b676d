import { element, setText } from "../dom";
import type { Panel, State } from "../state";

const labels = {
  live: "Live",
  ended: "Recording ended",
  paused: "Paused",
  offline: "Not connected",
  lost: "No picture from the camera",
  waiting: "Waiting for the picture…",
};

function condition({ connection, snapshot, flowing }: State, paused: boolean): keyof typeof labels {
  if (connection === "reconnecting") return "offline";
  const camera = snapshot?.camera.state;
  if (camera === "lost" || camera === "ended") return camera;
  if (camera !== "live" || !flowing) return "waiting";
  return paused ? "paused" : "live";
}

/** Plays the video, and veils it whenever it is not of the present. */
export const picture: Panel = (app) => {
  const root = element("app", HTMLElement);
  const stage = element("stage", HTMLElement);
  const video = element("video", HTMLVideoElement);
  const label = element("picture-label", HTMLElement);
  const resume = element("resume", HTMLButtonElement);

  // A phone that is saving power refuses to play by itself; the button then shows.
  const play = () => video.play().catch(() => undefined);
  resume.addEventListener("click", play);
  document.addEventListener("visibilitychange", () => document.hidden || play());
  for (const event of ["play", "pause"]) video.addEventListener(event, () => render(app.state()));

  function render(state: State): void {
    if (video.srcObject !== state.stream) {
      video.srcObject = state.stream;
      if (state.stream) void play();
    }
    const camera = state.snapshot?.camera;
    if (camera?.width) root.style.setProperty("--aspect", String(camera.width / camera.height));
    const now = condition(state, video.paused);
    stage.dataset.picture = now;
    resume.hidden = now !== "paused";
    setText(label, labels[now]);
  }
  return render;
};
