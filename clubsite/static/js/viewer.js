// A photo beside the grid, to zoom and turn.
const MOST_ZOOM = 6;

for (const viewer of document.querySelectorAll(".viewer")) {
  const [canvas, picture] = [viewer.querySelector("canvas"), new Image()];
  let [zoom, turns] = [1, 0];

  function draw() {
    const { naturalWidth: width, naturalHeight: height } = picture;
    [canvas.width, canvas.height] = turns % 2 ? [height, width] : [width, height];
    const pen = canvas.getContext("2d");
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.rotate((turns * Math.PI) / 2);
    pen.drawImage(picture, -width / 2, -height / 2);
  }

  viewer.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.zoom) {
      zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * Number(dataset.zoom)));
      canvas.style.width = `${100 * zoom}%`;
    } else if ("turn" in dataset) {
      turns += 1;
      draw();
    }
  });
  picture.addEventListener("load", draw);
  picture.src = canvas.dataset.source;
}
