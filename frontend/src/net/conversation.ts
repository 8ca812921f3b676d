import type { Answer, Request } from "../state";
import type { Command, Reply, Snapshot } from "../wire";
import { Impasse, type Line, patienceMs, type Session } from "./session";

const unanswered: Answer = { refusal: "The connection was lost before koi answered." };

interface Conversation extends Required<Pick<Session, "ask" | "busy">> {
  receive(text: string): void;
}

/** The messages of the data channel and of the WebSocket, which are the same. */
export function converse({ signal, report, lose }: Line, send: (text: string) => void): Conversation {
  const waiting = new Map<number, (answer: Answer) => void>();
  const joining = setTimeout(() => lose(new Impasse()), patienceMs);
  let lastId = 0;

  signal.addEventListener("abort", () => {
    clearTimeout(joining);
    for (const settle of waiting.values()) settle(unanswered);
  });

  function receive(text: string): void {
    const message: Snapshot | Reply = JSON.parse(text);
    if (message.type === "reply") {
      waiting.get(message.id)?.({ ...message, refusal: message.error ?? "" });
    } else if (message.type === "snapshot") {
      clearTimeout(joining);
      report({ snapshot: message, snapshotAt: performance.now() });
    }
  }

  function ask(request: Request, position: string): Promise<Answer> {
    const command: Command = { ...request, id: ++lastId, position };
    return new Promise((resolve) => {
      const deadline = setTimeout(lose, patienceMs);
      waiting.set(command.id, (answer) => {
        clearTimeout(deadline);
        waiting.delete(command.id);
        resolve(answer);
      });
      send(JSON.stringify(command));
    });
  }

  return { receive, ask, busy: () => waiting.size > 0 };
}
