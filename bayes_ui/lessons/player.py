"""The lessons page: the list of lessons, or one step of one with its stage."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from urllib.parse import urlencode

import streamlit as st

from bayes_ui import page, session
from bayes_ui.lessons.format import Lesson, Question, Scene
from bayes_ui.lessons.library import entry, library
from bayes_ui.link import LESSON_KEYS
from bayes_ui.markdown import literal
from bayes_ui.shared import PROJECTOR
from bayes_ui.stage import stage


@dataclass(frozen=True)
class Place:
    lesson: str = ""
    step: int = 1
    revealed: bool = False

    def query(self) -> str:
        return urlencode(
            {"lesson": self.lesson, "step": self.step} | ({"revealed": 1} if self.revealed else {})
        )


def _linked() -> Place:
    step = st.query_params.get("step", "1")
    number = int(step) if step.isdecimal() and len(step) < 9 else 0
    return Place(st.query_params.get("lesson", ""), number, st.query_params.get("revealed") == "1")


def _scene(lesson: Lesson, place: Place) -> Scene:
    step = lesson.steps[place.step - 1]
    return step.question.scene if step.question and not place.revealed else step.scene


def _go(lesson: Lesson, place: Place) -> None:
    st.session_state.update(place=place, linked=_linked())
    projector = PROJECTOR.of(session.current())
    session.adopt(PROJECTOR.set(_scene(lesson, place).scenario, projector))


def lessons_page() -> None:
    entries = library(st.session_state.setdefault("uploaded lessons", {}))
    # The address bar lags behind a click, so it counts only when it has changed by itself.
    arrived = _linked() != st.session_state.get("linked") and _linked() != st.session_state.get("place")
    st.session_state.linked = _linked()
    place = st.session_state.place = _linked() if arrived else st.session_state.place
    lesson = entries.get(place.lesson)
    if not isinstance(lesson, Lesson):
        page.heading("Lessons")
        if place.lesson and lesson is None:
            st.error(
                literal(
                    f"There is no lesson “{place.lesson[:60]}” here. If it was uploaded, upload it again."
                )
            )
        for key, each in entries.items():
            if isinstance(each, str):
                st.error(literal(f"{key}: {each}"))
        _list({key: each for key, each in entries.items() if isinstance(each, Lesson)})
        return
    if not 1 <= place.step <= len(lesson.steps):
        _go(lesson, place := Place(place.lesson))
        session.adopt(session.current(), [f"The link's “step” must be from 1 to {len(lesson.steps)}."])
    elif arrived and set(st.query_params) <= {*LESSON_KEYS, PROJECTOR.key}:  # it brought no scenario
        _go(lesson, place)
    _play(lesson, place)


def _list(lessons: dict[str, Lesson]) -> None:
    for key, lesson in sorted(lessons.items(), key=lambda pair: pair[1].order):
        with st.container(key=f"listed {key}", horizontal=True, vertical_alignment="center"):
            st.button(
                literal(lesson.title), key=f"open {key}", on_click=_go, args=(lesson, Place(key)), width=290
            )
            st.markdown(f"{literal(lesson.summary)} ({len(lesson.steps)} steps)", width="stretch")
    with st.expander("Add your own lesson"):
        st.file_uploader(
            "A lesson file (TOML). It stays for this visit only.",
            type="toml",
            key="lesson file",
            on_change=_upload,
            max_upload_size=1,
        )


def _upload() -> None:
    if file := st.session_state["lesson file"]:
        kept = list(st.session_state["uploaded lessons"].items())[-9:]
        st.session_state["uploaded lessons"] = dict(kept) | {PurePath(file.name).stem: entry(file.getvalue())}


def _leave() -> None:
    st.query_params.clear()
    st.session_state.update(place=Place(), linked=Place())


def _play(lesson: Lesson, place: Place) -> None:
    step, view = lesson.steps[place.step - 1], _scene(lesson, place).view
    asking = step.question is not None and not place.revealed
    last = place.step == len(lesson.steps)
    following = replace(place, revealed=True) if asking else Place(place.lesson, place.step + 1)
    page.heading(lesson.title, view, place.query())
    with st.container(key="lesson", horizontal=True):
        with st.container(key="words", width="stretch", gap="xsmall"):
            if step.question and asking:
                with st.container(key="asking", gap="xsmall"):
                    _ask(step.question, place)
            else:
                if step.question:
                    st.markdown(_verdict(step.question, place))
                stop = "" if step.title.endswith(("?", "!", ".")) else "."
                st.markdown(f"**{literal(step.title)}{stop}** {step.text}" if step.title else step.text)
        with st.container(key="steps", horizontal=True, width="content", vertical_alignment="center"):
            earlier = Place(place.lesson, place.step - 1, revealed=True)
            st.button("Back", key="back", on_click=_go, args=(lesson, earlier), disabled=place.step == 1)
            st.text(f"{place.step} of {len(lesson.steps)}")
            label, over = "Reveal" if asking else "Next", last and not asking
            st.button(
                label, key="next", type="primary", on_click=_go, args=(lesson, following), disabled=over
            )
            st.button("All lessons", key="leave", type="tertiary", on_click=_leave)
    stage(view, place.query())
    page.working(view)


def _guess_key(place: Place) -> str:
    return f"guess {place.lesson} {place.step}"


def _ask(question: Question, place: Place) -> None:
    st.markdown(f"**Predict.** {question.ask}")
    label, key = "Your prediction", _guess_key(place)
    if question.choices:
        st.radio(
            label,
            question.choices,
            index=None,
            format_func=literal,
            key=key,
            horizontal=True,
            label_visibility="collapsed",
            persist_state="page",
        )
    else:
        st.text_input(
            label,
            key=key,
            placeholder=label,
            max_chars=30,
            label_visibility="collapsed",
            width=200,
            persist_state="page",
        )


def _verdict(question: Question, place: Place) -> str:
    guess = st.session_state.get(_guess_key(place))
    said = f" You said: {literal(guess)}." if guess else ""
    if guess and question.accepts(guess):
        said = " You were right." if question.choices else f"{said} Close enough."
    return f"{question.ask} **{literal(question.answer)}**.{said}"
