// Finds a name's entry in the reference, and its example.

import { englishReference } from "../../../language/english/reference";
import { LESSONS } from "./lessons";
import { SHARED, type Topic } from "./topics";

const TOPICS = new Map(
  (Object.keys(englishReference) as Topic[]).flatMap((topic) =>
    [topic, ...(SHARED[topic]?.split(" ") ?? [])].map(
      (name) => [name.toLowerCase(), topic] as const,
    ),
  ),
);

export function topicOf(name: string): Topic | undefined {
  return TOPICS.get(name.toLowerCase());
}

export function lessonOf(name: string): string | undefined {
  const topic = topicOf(name);
  return topic && LESSONS[topic];
}
