// Fingers on the page, as the browser's own touch events.
export const tablet = { hasTouch: true, viewport: { width: 768, height: 1024 } };

export class Fingers {
  static async on(driver) {
    return Object.assign(new Fingers(), { driver, session: await driver.page.context().newCDPSession(driver.page) });
  }

  send(type, points) {
    return this.session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  }
  press(...points) {
    return this.send("touchStart", points);
  }
  move(...points) {
    return this.send("touchMove", points);
  }
  lift() {
    return this.send("touchEnd", []);
  }

  // Nothing waits between the events, or a slow machine would make a long press of them.
  async tap(control) {
    const point = await this.driver.placeOf(control);
    await Promise.all([this.press(point), this.lift()]);
  }
  // Each is a list of points, one for each finger.
  async sweep(from, to) {
    await Promise.all([this.press(...from), this.move(...to), this.lift()]);
  }
  drag(from, to) {
    return this.sweep([from], [to]);
  }
}
