# %% reference
def centre(table):
    means = table.mean(axis=0)
    return table - means, means


# %% grader
@check(1.5)
@cases(*(np.arange(float(n * d)).reshape(n, d) ** 2 for n, d in [(2, 3), (3, 2), (3, 3), (4, 2)]))
def test_values(answer, table):
    """Each column loses its mean."""
    expect(answer(table), reference.centre(table))


@check(0.5, supporting=True)
def test_arguments(answer):
    """The table is not modified."""
    expect_unchanged(answer)


# %% no_axis 0.5 line=2 any | axis
def centre(table):
    means = table.mean()
    return table - means, means


# %% transposed_part 0.5 line=3 part_1 | only number 1 is wrong | transposed
def centre(table):
    means = table.mean(axis=0)
    return (table - means).T, means


# %% no_copy 0.75 line=3 modifies_arguments
def centre(table):
    means = table.mean(axis=0)
    result = table
    result -= means
    return result, means
