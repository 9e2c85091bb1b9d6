// Runs after the scripts of Formgrader's marking page, and before they start.
(() => {
  // The page waits for MathJax before it goes to the answer. MathML is laid out at once.
  const Interest = (listener) => setTimeout(() => listener("End"));
  window.MathJax = { Hub: { Startup: { signal: { Interest } } } };

  // A field of type "number" drops the comma of 1,5 before any script sees it.
  $(() => {
    $("input.score, input.extra-credit").attr({ type: "text", inputmode: "decimal", autocomplete: "off" });
    $(".mark-graded").text("Confirm").attr("title", "The answer changed after this mark was given: keep the mark");
  });

  // The server checks too, but its answer would come after a click on Next has left the page.
  function points(field, top) {
    const text = field.val().trim();
    if (text === "") return null;
    if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(text)) throw new RangeError(`“${text}” is not a number.`);
    const value = Number(text.replace(",", "."));
    if (value < 0) throw new RangeError(`${value} is below 0.`);
    if (value > top) throw new RangeError(`${value} is above the maximum, ${top}.`);
    return value;
  }

  function refuse(place, cause) {
    place.find(".refusal").remove();
    place.append($("<div class='refusal' role='alert'>").text(`Not saved. ${cause}`));
    // A shortcut to another copy was waiting for this to be saved.
    $(document).off("finished_saving");
  }

  function send(view, place, values) {
    place.find(".refusal").remove();
    view.model.save(values, {
      wait: true,
      error: (model, answer) => {
        view.$glyph.hide();
        refuse(place, answer.responseJSON?.message || "The server did not take it: is it still running?");
      },
    });
  }

  const render = GradeUI.prototype.render;
  Object.assign(GradeUI.prototype, {
    render() {
      // The answer to an earlier save must not wipe what has been typed since.
      const typed = this.$el.find(".unsent").get().map((field) => [field, field.value]);
      render.call(this);
      for (const [field, text] of typed) field.value = text;
    },

    save(event) {
      const heading = this.$el.find(".panel-heading");
      let values;
      try {
        values = {
          manual_score: points(this.$score, this.model.get("max_score")),
          extra_credit: points(this.$extra_credit, Infinity),
        };
      } catch (error) {
        return refuse(heading, error.message);
      }
      heading.find(".unsent").removeClass("unsent");
      // The shortcuts send a "change" for the field that they leave, which must not confirm its mark.
      if (event.type === "change" && !this.saving && !this.model.changedAttributes(values)) {
        heading.find(".refusal").remove();
        return $(document).trigger("finished_saving");
      }
      this.saving = true;
      this.model.once("sync error", () => (this.saving = false));
      send(this, heading, values);
    },

    assignFullCredit(event) {
      this.$score.val(this.model.get("max_score")).focus().select();
      this.save(event);
    },

    assignNoCredit(event) {
      this.$extra_credit.val(0);
      this.$score.val(0).focus().select();
      this.save(event);
    },
  });

  CommentUI.prototype.save = function () {
    send(this, this.$el.find(".panel-footer"), { manual_comment: this.$comment.val() });
  };

  $(document).on("input", ".nbgrader_cell input", (event) => event.target.classList.add("unsent"));
  window.addEventListener("beforeunload", (event) => $(".refusal").length && event.preventDefault());
})();
