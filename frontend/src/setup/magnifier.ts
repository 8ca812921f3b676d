import { element } from "../dom";
import type { Size } from "../geometry/frame";
import type { Point } from "../geometry/homography";

const zoom = 4;

export interface Magnifier {
  show(point: Point, source: Size): void;
  hide(): void;
}

/** An enlarged, live view around a point. It sits at the top of the picture's other side, where the hand is not. */
export function magnifier(video: HTMLVideoElement): Magnifier {
  const lens = element("magnifier", HTMLElement);
  const canvas = element("magnifier-view", HTMLCanvasElement);
  const context = canvas.getContext("2d");
  let frame = 0;

  function show(point: Point, source: Size): void {
    const [x, y] = [point[0] / source.width, point[1] / source.height];
    lens.hidden = false;
    lens.classList.toggle("right", x < 0.5);
    const scale = (zoom * canvas.width) / canvas.clientWidth;
    const [width, height] = [video.clientWidth * scale, video.clientHeight * scale];
    const paint = () => {
      context?.clearRect(0, 0, canvas.width, canvas.height);
      // Safari draws nothing when a source rectangle overhangs the video, so the whole frame is drawn, offset.
      const picture = document.querySelector<HTMLCanvasElement>("canvas.jpeg") ?? video;
      context?.drawImage(picture, canvas.width / 2 - x * width, canvas.height / 2 - y * height, width, height);
      frame = requestAnimationFrame(paint);
    };
    cancelAnimationFrame(frame);
    paint();
  }

  function hide(): void {
    cancelAnimationFrame(frame);
    lens.hidden = true;
  }
  return { show, hide };
}
