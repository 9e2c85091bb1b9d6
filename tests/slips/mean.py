# %% reference
def mean(values):
    if not values:
        raise ValueError("no values")
    return sum(values) / len(values)


# %% grader
@check(2)
@cases([], [1, 2], [4], [1, 2, 6], draw=st.lists(st.integers(-20, 20), min_size=1, max_size=6))
def test_values(answer, values):
    """The mean is the sum divided by the number of values."""
    if values:
        expect(answer(values), reference.mean(values))
    else:
        with pytest.raises(ValueError):
            answer(values)


@mistake("This is the sum.", "How many values are there?", keeps=0.2)
def total(values):
    return reference.mean(values) * len(values)


# %% floor_division 0.5 line=4 rounded | an operator is not the right one | keeps 50%
def mean(values):
    if not values:
        raise ValueError
    return sum(values) // len(values)


# %% same_code_lower_down 0.5 line=6 rounded
# The search is remembered, but the line is this student's.

def mean(values):
    if not values:
        raise ValueError
    return sum(values) // len(values)


# %% priced_by_the_teacher 0.2 line=any total | leaves 20%
def mean(values):
    if not values:
        raise ValueError
    return sum(values) / 1


# %% printed 0.5 line=4 prints | printed, but is not returned
def mean(values):
    if not values:
        raise ValueError
    print(sum(values) / len(values))


# %% returned_error 0.5 line=3 returns_error
def mean(values):
    if not values:
        return ValueError("empty")
    return sum(values) / len(values)


# %% under_the_stub 0.5 line=2 stub_line | remove it
def mean(values):
    raise NotImplementedError()
    if not values:
        raise ValueError
    return sum(values) / len(values)


# %% unfinished_under_the_stub 0 line=none stub_line | Remove this line
def mean(values):
    raise NotImplementedError()
    return values[0] + values[-1]


# %% stub 0 line=none none | not written yet
def mean(values):
    raise NotImplementedError()


# %% no_colon 0.5 line=2 SyntaxError | missing colon
def mean(values):
    if not values
        raise ValueError
    return sum(values) / len(values)


# %% no_colon_and_a_slip 0.25 line=2 SyntaxError | Line 4 | Two small changes
def mean(values):
    if not values
        raise ValueError
    return sum(values) * len(values)


# %% unindented 0.5 line=3 SyntaxError | The indentation is wrong
def mean(values):
    """The mean."""
if not values:
    raise ValueError
return sum(values) / len(values)


# %% not_imported 0.5 line=4 NameError | fsum: it has to be imported
def mean(values):
    if not values:
        raise ValueError
    return fsum(values) / len(values)


# %% in_a_helper 0.5 line=3 any | of the cell of add_up
def add_up(values):
    result = 0
    for i in range(1, len(values)):
        result += values[i]
    return result


def mean(values):
    if not values:
        raise ValueError
    return add_up(values) / len(values)
