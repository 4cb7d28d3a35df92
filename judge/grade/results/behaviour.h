/* Groups the failures that no known mistake explains by what they do on the stored cases. */
#pragma once

#include "grade/results/assessment.h"

typedef struct {
    const Assessment *first;
    size_t size;
} Behaviour;

typedef ARRAY(Behaviour) Behaviours;

void behaviours_free(Behaviours *list);
DEFINE_AUTO(Behaviours, behaviours_free)

/* Equal for results that are the same on every case. Bundles store it in their hints, so it may
 * never change. All crashes are alike in it: another machine's runtime may word them differently.
 */
char *behaviour_of(const SubmissionResult *result);
/* Gives the unnamed failures that do just what a hint's mistake does its name. */
void behaviours_name(Assessments *assessments, const KnownMistakes *hints);
/* Gives each unnamed failure its `feedback.behaviour`, in which the kind of each crash counts too.
 */
void behaviours_mark(Assessments *assessments);

/* The largest first. */
Behaviours behaviours_list(const Assessments *assessments);

/* Whether it is the first of several that behave alike. */
bool behaviours_lead(const Behaviours *list, const Assessment *graded);
