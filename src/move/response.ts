/** What a body does with the rest of its move when it meets an item. */
export type MoveResponse = 'slide' | 'stop' | 'bounce';
