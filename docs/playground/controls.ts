import { Vec2 } from 'polygon-algebra';

export type Action =
  | 'left'
  | 'right'
  | 'up'
  | 'down'
  | 'jump'
  | 'turnLeft'
  | 'turnRight'
  | 'flip'
  | 'next'
  | 'restart'
  | 'carve'
  | 'build';

const KEYS: Partial<Record<string, Action>> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'up',
  KeyW: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
  Space: 'jump',
  KeyQ: 'turnLeft',
  KeyE: 'turnRight',
  KeyF: 'flip',
  KeyN: 'next',
  KeyR: 'restart',
};

/** What the player is doing, by keyboard or by the buttons on the page. */
export class Controls {
  /** The codes of the keys that are down. Two keys may have one action. */
  private readonly keys = new Set<string>();
  /** The button under each finger that went down on one. It may have slid off them all. */
  private readonly fingers = new Map<number, Action | undefined>();
  private readonly pressed = new Set<Action>();

  constructor() {
    addEventListener('keydown', (event) => {
      const action = KEYS[event.code];
      const isButtonPress = event.code === 'Space' && event.target instanceof HTMLButtonElement;
      if (!action || isButtonPress || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.keys.add(event.code);
      if (!event.repeat) this.pressed.add(action);
    });
    addEventListener('keyup', ({ code }) => this.keys.delete(code));
    addEventListener('blur', () => this.keys.clear());

    for (const button of document.querySelectorAll<HTMLButtonElement>('button[data-action]')) {
      const action = button.dataset.action as Action;
      button.addEventListener('pointerdown', ({ pointerId, button: which }) => {
        if (which !== 0) return;
        this.fingers.set(pointerId, action);
        this.pressed.add(action);
      });
      // The space bar stays with the game, unless the keyboard itself has moved to a button.
      button.addEventListener('mousedown', (event) => event.preventDefault());
      button.addEventListener('click', (event) => event.detail === 0 && this.pressed.add(action));
    }
    // A touch keeps its events on the button where it began, so look for the one that it is over.
    addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (!this.fingers.has(pointerId)) return;
      const button = document.elementFromPoint(clientX, clientY)?.closest('button');
      this.fingers.set(pointerId, button?.dataset.action as Action | undefined);
    });
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, ({ pointerId }) => this.fingers.delete(pointerId));
  }

  /** The arrows as a direction on the canvas. */
  get arrows(): Vec2 {
    return new Vec2(+this.isOn('right') - +this.isOn('left'), +this.isOn('down') - +this.isOn('up'));
  }

  isOn(action: Action): boolean {
    const held = [...this.keys].map((code) => KEYS[code]);
    return [...held, ...this.pressed, ...this.fingers.values()].includes(action);
  }

  wasPressed(action: Action): boolean {
    return this.pressed.has(action);
  }

  endStep(): void {
    this.pressed.clear();
  }
}
