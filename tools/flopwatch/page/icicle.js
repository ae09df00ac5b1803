// Places an icicle's frames, and zooms on a click.

const FRAME_HEIGHT = 26;
const ROUNDING = 1e-8; // of a frame's place

function setUpIcicle(icicle) {
  const frames = [...icicle.children].map(button => {
    const [depth, left, width] = button.dataset.place.split(' ').map(Number);
    button.title = button.textContent;
    return {button, depth, left, width};
  });
  const holds = (outer, inner) =>
    outer.depth <= inner.depth && outer.left <= inner.left + ROUNDING &&
    inner.left + inner.width <= outer.left + outer.width + ROUNDING;

  function zoom(chosen) {
    const pixels = icicle.clientWidth;
    let deepest = 0;
    for (const frame of frames) {
      const above = frame !== chosen && holds(frame, chosen);
      const width = above ? 1 : frame.width / chosen.width;
      frame.button.hidden = !above && !holds(chosen, frame);
      frame.button.classList.toggle('above', above);
      frame.button.classList.toggle('narrow', width * pixels < 28);
      frame.button.classList.toggle('thin', width * pixels < 3);
      if (frame.button.hidden) continue;
      deepest = Math.max(deepest, frame.depth);
      Object.assign(frame.button.style, {
        top: `${frame.depth * FRAME_HEIGHT}px`,
        left: above ? 0 : `${100 * (frame.left - chosen.left) / chosen.width}%`,
        width: `${100 * width}%`,
      });
    }
    icicle.style.height = `${(deepest + 1) * FRAME_HEIGHT}px`;
  }

  for (const frame of frames) frame.button.onclick = () => zoom(frame);
  zoom(frames[0]);
}

document.querySelectorAll('.icicle').forEach(setUpIcicle);
