import { Vec2 } from 'polygon-algebra';

export type Action = 'left' | 'right' | 'up' | 'down' | 'jump' | 'turnLeft' | 'turnRight' | 'flip' | 'next';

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
};

/** What the player is doing, by keyboard or by the buttons on the page. */
export class Controls {
  private readonly held = new Set<Action>();
  private readonly pressed = new Set<Action>();

  constructor() {
    addEventListener('keydown', (event) => {
      const action = KEYS[event.code];
      const isButtonPress = event.code === 'Space' && event.target instanceof HTMLButtonElement;
      if (!action || isButtonPress || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.press(action);
    });
    addEventListener('keyup', (event) => this.held.delete(KEYS[event.code] as Action));
    addEventListener('blur', () => this.held.clear());

    for (const button of document.querySelectorAll<HTMLButtonElement>('button[data-action]')) {
      const action = button.dataset.action as Action;
      button.addEventListener('pointerdown', () => this.press(action));
      // The space bar stays with the game, unless the keyboard itself has moved to a button.
      button.addEventListener('mousedown', (event) => event.preventDefault());
      button.addEventListener('click', (event) => event.detail === 0 && this.pressed.add(action));
      for (const type of ['pointerup', 'pointerleave', 'pointercancel'])
        button.addEventListener(type, () => this.held.delete(action));
    }
  }

  /** The arrows as a direction on the canvas. */
  get arrows(): Vec2 {
    return new Vec2(+this.isOn('right') - +this.isOn('left'), +this.isOn('down') - +this.isOn('up'));
  }

  isOn(action: Action): boolean {
    return this.held.has(action) || this.pressed.has(action);
  }

  wasPressed(action: Action): boolean {
    return this.pressed.has(action);
  }

  endStep(): void {
    this.pressed.clear();
  }

  private press(action: Action): void {
    this.held.add(action);
    this.pressed.add(action);
  }
}
