// A figure's animation clock.
import { LocalizedError } from "../widgets/language.ts";
import { TEXT } from "./messages.ts";

export class Clock {
  /** In seconds; `undefined` uses the scene's time. */
  time: number | undefined;
  isPlaying = false;

  #lastTickMs: number | undefined;
  #animationFrame = 0;

  /** Applies the `time` and `paused` attributes. Either one, or reduced motion, starts the clock paused. */
  readAttributes(host: HTMLElement): void {
    const text = host.getAttribute("time");
    if (text && !Number.isFinite(Number(text))) throw new LocalizedError(TEXT.invalidAttribute, "time", text, "1.5");
    this.time = text ? Number(text) : undefined;
    const startsPaused = host.hasAttribute("paused") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.isPlaying = !text && !startsPaused;
  }

  /** Advances `time` on the next animation frame, starting from `sceneTime` if it is unset, then calls `onTick`. */
  scheduleTick(sceneTime: number, onTick: () => void): void {
    cancelAnimationFrame(this.#animationFrame);
    this.#animationFrame = requestAnimationFrame((now) => {
      // A hidden tab gets no animation frames, so limit the step to 1 s for when it becomes visible again.
      this.time = (this.time ?? sceneTime) + Math.min((now - (this.#lastTickMs ?? now)) / 1000, 1);
      this.#lastTickMs = now;
      onTick();
    });
  }

  /** Cancels the scheduled tick. Time that passes until the next `scheduleTick` is not counted. */
  cancelTick(): void {
    cancelAnimationFrame(this.#animationFrame);
    this.#lastTickMs = undefined;
  }
}
